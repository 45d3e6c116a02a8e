-- name: entries
-- Statistics lag behind a burst, and any plan but the index's own order would read the whole page for each part.
set local enable_sort = off;
select max(position) as last_position, count(*) filter (where current) as members,
    string_agg(entry, '') filter (where current) as entries,
    array_agg(article_key) filter (where current and sampled) as sampled,
    array_agg(article_key) filter (where not current) as outdated
from (
    select article_key, position, sampled, entry, version = %(version)s as current from article_features
    where language = %(language)s and page = %(page)s and position > %(after)s
    order by position limit %(limit)s
) as part

-- name: features
select article_key, features from article_features where article_key = any(%(keys)s::bigint[])
