-- name: move_stories
-- Returns the sagas that lost a story. Their counts are still those that readers know.
insert into saga (id, language) select unnest(%(living)s::bigint[]), %(language)s
on conflict (id) do update set merged_into = null where saga.merged_into is not null;
update saga set merged_into = merged.new_id
from unnest(%(old)s::bigint[], %(new)s::bigint[]) as merged (old_id, new_id)
where (id = any(%(old)s::bigint[]) or merged_into = any(%(old)s::bigint[]))
    and merged.old_id = coalesce(merged_into, id);
with wanted as (
    select id, (select saga_id from story where id = given.id) as former, saga_id
    from unnest(%(stories)s::bigint[], %(sagas)s::bigint[]) as given (id, saga_id)
    union all
    select id, old_id, new_id
    from unnest(%(old)s::bigint[], %(new)s::bigint[]) as merged (old_id, new_id),
        lateral (select id from story where saga_id = old_id and id <> all(%(stories)s::bigint[]) offset 0) members
), moved as (
    update story set saga_id = wanted.saga_id from wanted
    where story.id = wanted.id and wanted.saga_id is distinct from former
        -- To the clusterer, a story seems alone when it has only forgotten the saga's other stories.
        and (wanted.saga_id is not null or not exists (
            select from story_sketch, lateral (
                select from story other where other.saga_id = former and other.id <> all(%(stories)s::bigint[]) limit 1
            ) forgotten
            where story_id = wanted.id and cluster_id = former offset 0
        ))
    returning story.id, former
), noted as (
    insert into change_note (story_id, former_saga_id)
    select id, (select id from saga where id = former and story_count > 1) from moved order by 1
    on conflict do nothing
)
select distinct former from moved where former is not null

-- name: recount
select recount_sagas(
    %(sagas)s::bigint[] || array(select saga_id from story where id = any(%(touched)s::bigint[]) and saga_id is not null)
)

-- name: note_splits
insert into change_note (story_id, split_into) select * from unnest(%(parents)s::bigint[], %(parts)s::bigint[])
