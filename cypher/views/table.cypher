// $view, $show, $columns: as for views/drawing.
// Returns the same rows with no drawing, for a server without APOC. Stored links would point the wrong way.
CALL () { $view }
UNWIND CASE arrows WHEN [] THEN [role IN roles[..1] WHERE role[0] IS NOT NULL | {source: role[0]}] ELSE arrows END AS a
WITH a, [n IN [a.source, a.target] | coalesce(nullIf(toStringOrNull(n[$show]), n.name) + ' (' + n.name + ')', n.name)] AS ends,
  [x IN [a.reward, a.share] | round(x, CASE WHEN x < 0.001 THEN 5 WHEN x < 0.01 THEN 4 ELSE 3 END, 'HALF_EVEN')] AS figures
WITH a {.*, source: ends[0], target: ends[1], reward: figures[0], share: figures[1]} AS row
RETURN $columns, coalesce(row.kind, '-') AS arrow
