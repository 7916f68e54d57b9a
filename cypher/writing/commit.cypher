// $network; $entry: its whole new catalogue entry.
// The commit point: from here on the write is carried through, by this writer or the next.
MERGE (entry:NavNetwork {name: $network})
SET entry = $entry
