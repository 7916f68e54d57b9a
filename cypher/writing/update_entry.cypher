// $network; $changes: properties to set on its catalogue entry.
MATCH (entry:NavNetwork {name: $network})
SET entry += $changes
