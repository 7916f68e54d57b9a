"""Every query, one to a file, in folders by job."""
