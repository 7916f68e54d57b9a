from graphnav.cli import main

main()
