-- name: request_refresh
with raised as (
    update story set version = version + 1 where id = any(%(ids)s::bigint[]) returning id, version, heat
)
insert into job (story_id, stage, version, priority)
select id, 'extractor', version, heat from raised
on conflict (story_id, stage) do update set version = excluded.version, priority = excluded.priority, attempts = 0;
