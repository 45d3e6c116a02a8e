-- The work that a story waits for, and what the miner makes of it.

create table job (
    story_id bigint not null references story on delete cascade,
    stage text not null check (stage in ('extractor', 'miner')),
    version bigint not null,
    priority double precision not null,
    size integer not null,  -- the story's articles, which bound a batch
    queued_at timestamptz not null default now(),
    attempts integer not null default 0,
    due_at timestamptz not null default now(),  -- in the future while a worker holds the job
    error text,
    extraction bytea,  -- the miner's input, as MessagePack
    primary key (story_id, stage)
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
create index on job (stage, priority desc) where attempts = 0;
create index on job (stage, attempts) where attempts > 0;

-- The parses that the last extraction used, as MessagePack, so that a growing story parses each sentence once.
create table parse_cache (
    story_id bigint primary key references story on delete cascade,
    parser text not null,
    parses bytea not null
);

-- Compressing an extraction costs more time than its short life repays.
alter table job alter extraction set storage external;

-- Work is set aside when its last attempt is over.
create view arrival_state as select *, attempts >= 3 as set_aside from arrival;
create view job_state as select *, attempts >= 4 and due_at <= now() as set_aside from job;

-- What waits for each stage, for `gistline status`, metrics and autoscalers.
create view backlog as
select 'clusterer' as stage,
    count(*) filter (where not set_aside) as waiting,
    count(*) filter (where set_aside) as set_aside,
    (
        select now() - arrived_at from article
        where key = (select article_key from arrival_state where not set_aside order by position limit 1)
    ) as longest_wait
from arrival_state
union all
select stage,
    count(*) filter (where not set_aside),
    count(*) filter (where set_aside),
    now() - min(queued_at) filter (where not set_aside)
from (values ('extractor'), ('miner')) as stages (stage) left join job_state using (stage)
group by stage;

create table result (
    story_id bigint primary key references story on delete cascade,
    version bigint not null,
    summary text not null,
    summary_method text not null check (summary_method in ('extractive', 'generated', 'fallback')),
    summary_articles bigint[] not null,
    keywords text[] not null,
    updated_at timestamptz not null default now()
);
create index on result (story_id) where summary_method = 'fallback';

create table summary_history (
    story_id bigint not null references story on delete cascade,
    version bigint not null,
    summary text not null,
    written_at timestamptz not null default now(),
    primary key (story_id, version)
);

create table event (
    story_id bigint not null references story on delete cascade,
    position smallint not null,  -- from 0, in order of occurrence
    text text not null,
    verb text not null,
    salience real not null,
    date date,
    primary key (story_id, position)
);

create table evidence (
    story_id bigint not null,
    position smallint not null,
    rank smallint not null,
    article_key bigint not null,
    sentence text not null,
    primary key (story_id, position, rank),
    foreign key (story_id, position) references event on delete cascade
);

create table event_order (
    story_id bigint not null,
    earlier smallint not null,
    later smallint not null,
    support real not null,
    primary key (story_id, earlier, later),
    foreign key (story_id, earlier) references event on delete cascade
);

-- Replaces a story's results, unless the story is gone or they are already as new. The caller holds the story's lock.
create function save_result(
    target bigint, new_version bigint, new_summary text, method text, articles bigint[], new_keywords text[], chain jsonb
) returns void language plpgsql as $$
declare
    shown result;
begin
    select * into shown from result where story_id = target;
    if shown.version >= new_version or not exists (select from story where id = target) then
        return;
    end if;

    if shown.version is not null then
        delete from event where story_id = target;
    end if;
    if chain -> 'events' <> '[]' then
        insert into event (story_id, position, text, verb, salience, date)
        select target, n - 1, e ->> 'text', e ->> 'verb', (e ->> 'salience')::real, (e ->> 'date')::date
        from jsonb_array_elements(chain -> 'events') with ordinality as events (e, n);

        insert into evidence (story_id, position, rank, article_key, sentence)
        select target, n - 1, m - 1, (q ->> 'article')::bigint, q ->> 'sentence'
        from jsonb_array_elements(chain -> 'events') with ordinality as events (e, n),
            jsonb_array_elements(e -> 'evidence') with ordinality as quotes (q, m);

        insert into event_order (story_id, earlier, later, support)
        select target, earlier, later, support
        from jsonb_to_recordset(chain -> 'order') as edges (earlier smallint, later smallint, support real);
    end if;

    if shown.summary is distinct from new_summary then
        insert into summary_history (story_id, version, summary) values (target, new_version, new_summary);
    end if;
    insert into result (story_id, version, summary, summary_method, summary_articles, keywords)
    values (target, new_version, new_summary, method, articles, new_keywords)
    on conflict (story_id) do update
    set version = excluded.version, summary = excluded.summary, summary_method = excluded.summary_method,
        summary_articles = excluded.summary_articles, keywords = excluded.keywords, updated_at = now();
end
$$;
