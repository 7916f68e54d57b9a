// $view: a query that returns `roles`, as [node, label], and `arrows`, as {source, target, kind} with any of
// reward, share, caption and other figures; $show: a property to put on the nodes, or null; $hotspots: whether to mark
// those; $columns: what the table shows of each `row`; $patterns: number formats for three, four and five places.
// Returns a row for each arrow. Browser draws only what some cell holds, so the last cell also holds the drawing:
// APOC's virtual nodes and relationships, which can point either way and carry a rounded number.
CALL () { $view }
WITH arrows, COLLECT {
  // Browser starts its layout with the nodes on a circle in this order, so neighbours are kept together.
  UNWIND reduce(ends = [], a IN arrows | ends + [[a.source], [a.target]]) + roles AS role
  WITH role[0] AS n, collect(DISTINCT role[1]) AS labels WHERE n IS NOT NULL
  WITH *, coalesce(nullIf(toStringOrNull(n[$show]), n.name) + ' (' + n.name + ')', n.name) AS text
  RETURN [n, text, apoc.create.vNode(
    CASE WHEN $hotspots AND n:NavHotspot THEN 'Hotspot' + labels WHEN labels = [] THEN ['Node'] ELSE labels END, {name: text})]
} AS nodes
UNWIND CASE arrows WHEN [] THEN [n IN nodes | {source: n[0]}] ELSE arrows END AS a
WITH *, [n IN nodes WHERE n[0] = a.source][0] AS s, [n IN nodes WHERE n[0] = a.target][0] AS t,
  // As core.words.decimal prints them.
  [x IN [a.reward, a.share] | apoc.number.format(x, $patterns[CASE WHEN x < 0.001 THEN 2 WHEN x < 0.01 THEN 1 ELSE 0 END], 'en')] AS f
WITH [n IN nodes | n[2]] AS drawn, collect(a {.*, source: s[1], target: t[1], reward: f[0], share: f[1]}) AS rows,
  collect(CASE WHEN t IS NOT NULL THEN apoc.create.vRelationship(s[2], a.kind, {caption: coalesce(a.caption, f[0], '')}, t[2]) END) AS lines
UNWIND range(1, size(rows)) AS i
WITH *, rows[i - 1] AS row
RETURN $columns, CASE i WHEN size(rows) THEN coalesce(row.kind, '-') + drawn + lines ELSE coalesce(row.kind, '-') END AS arrow
