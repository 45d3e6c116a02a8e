-- The work that a story waits for, and what the miner makes of it.

create table job (
    story_id bigint not null references story on delete cascade,
    stage text not null check (stage in ('extractor', 'miner')),
    version bigint not null,
    priority double precision not null,
    attempts integer not null default 0,
    due_at timestamptz not null default now(),  -- in the future while a worker holds the job
    error text,
    extraction bytea,  -- the miner's input, as MessagePack
    primary key (story_id, stage)
);
create index on job (stage, priority desc);

-- The parses that the last extraction used, as MessagePack, so that a growing story parses each sentence once.
create table parse_cache (
    story_id bigint primary key references story on delete cascade,
    parser text not null,
    parses bytea not null
);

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
