-- name: request_refresh
select redo_stories(%(ids)s::bigint[]);

-- name: waiting_languages
select language from arrival union select language from story where id in (select story_id from job);

-- name: claim
-- One job that has failed before; else as many fresh ones as fill a batch.
set local synchronous_commit = off;
with suspect as (
    select story_id from job
    where stage = %(stage)s and attempts > 0 and attempts < %(max_attempts)s and due_at <= now()
        and (%(languages)s::text[] is null
            or exists (select from story where id = story_id and language = any(%(languages)s) offset 0))
    order by attempts limit 1 for update skip locked
), fresh as (
    select story_id, priority, size from job
    where stage = %(stage)s and attempts = 0 and due_at <= now() and not exists (select from suspect)
        and (%(languages)s::text[] is null
            or exists (select from story where id = story_id and language = any(%(languages)s) offset 0))
        and (%(after)s is null or not exists (
            select from job_state where story_id = job.story_id and stage = %(after)s and not set_aside offset 0
        ))
    order by priority %(direction)s limit %(articles)s for update skip locked
), batch as (
    select story_id from suspect
    union all
    select story_id from (
        select story_id, sum(size) over (order by priority %(direction)s, story_id) - size as ahead from fresh
    ) as ranked where ahead < %(articles)s
)
update job set attempts = attempts + 1, due_at = now() + %(lease)s * interval '1 second'
where stage = %(stage)s and story_id = any(array(select story_id from batch))
returning story_id, version, (select language from story where id = story_id), attempts, extraction;

-- name: renew
update job set due_at = now() + %(lease)s * interval '1 second'
where story_id = %(story)s and stage = %(stage)s and attempts = %(attempt)s;

-- name: record_failure
update job set due_at = now(), error = %(error)s where story_id = %(story)s and stage = %(stage)s;

-- name: refund
update job set due_at = now(), attempts = attempts - 1
where story_id = %(story)s and stage = %(stage)s and attempts = %(attempt)s;

-- name: lock_stories
-- Every writer locks a story before its jobs, and a worker waits only while it holds none, so none can deadlock.
select from story where id = %(first)s for no key update;
select id from story where id = any(%(others)s::bigint[]) for no key update skip locked;

-- name: finish
delete from job using unnest(%(story_id)s::bigint[], %(version)s::bigint[]) as done (story_id, version)
where job.story_id = any(%(story_id)s::bigint[]) and stage = %(stage)s
    and job.story_id = done.story_id and job.version <= done.version;
update job set attempts = 0, due_at = now(), error = null
where story_id = any(%(story_id)s::bigint[]) and stage = %(stage)s;
