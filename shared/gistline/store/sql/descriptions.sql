-- name: claim
with free as (
    select position, article_key from arrival
    where attempts = 0 and position = any(array(
        select position from (
            select position from arrival where language = %(language)s and attempts < %(tries)s
            order by position offset %(skip)s limit %(among)s
        ) as ahead
        where not exists (select from arrival_description where position = ahead.position offset 0)
    ))
    order by position limit %(limit)s
    for no key update skip locked
), claimed as (
    insert into arrival_description (position) select position from free on conflict do nothing returning position
)
select position, left(title, %(characters)s) as title, left(text, %(characters)s) as text
from claimed join free using (position), lateral (select * from article where key = article_key offset 0) as own
order by position

-- name: write
-- It waits for no lock, so it cannot deadlock with a leader that has not waited for it.
update arrival_description as stored set basis = given.basis, description = given.description
from unnest(%(position)s::bigint[], %(basis)s::bigint[], %(description)s::bytea[]) as given (position, basis, description)
where stored.position = given.position and stored.position = any(array(
    select position from arrival_description where position = any(%(position)s::bigint[]) for no key update skip locked
))
