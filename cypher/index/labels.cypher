// $id: an index; $first, $stop: a range of node indices; $keys: properties of a label.
// Returns those labels' node indices in order, and a column of values for each key, a few labels to a row.
MATCH (label:NavLabel {owner: $id}) WHERE $first <= label.index < $stop
WITH label ORDER BY label.index
WITH collect(label) AS labels
UNWIND range(0, size(labels) - 1, 200) AS i
RETURN [label IN labels[i..i + 200] | label.index] AS indices,
       [key IN $keys | [label IN labels[i..i + 200] | label[key]]] AS columns
