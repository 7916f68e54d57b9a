// Makes a second writer's lock wait for the first one's.
CREATE CONSTRAINT graphnav_lock_network IF NOT EXISTS
FOR (lock:NavLock) REQUIRE lock.network IS UNIQUE
