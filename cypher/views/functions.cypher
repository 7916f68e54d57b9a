// $names: functions of a plugin.
// Returns how many of them this user can call.
SHOW USER DEFINED FUNCTIONS EXECUTABLE YIELD name WHERE name IN $names
RETURN count(DISTINCT name) AS found
