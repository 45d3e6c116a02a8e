-- Articles, and what ingest refused.

create table article (
    key bigint generated always as identity primary key,
    identity text not null unique,
    id text not null,
    title text not null,
    text text not null,
    language text not null,
    published_at timestamptz not null,
    dated boolean not null,  -- false when published_at is only the arrival time
    outlet text not null,
    source text,
    url text,
    updated_at timestamptz,
    arrived_at timestamptz not null default now(),
    retracted boolean not null default false  -- a tombstone: no title, text or URL, and no copy brings it back
);

-- The default method, pglz, costs more than all the rest of storing an article.
do $$ begin
    alter table article alter text set compression lz4;
exception when feature_not_supported then
    null;
end $$;

-- The clusterer's backlog: a row for each new, corrected or retracted article, in order of arrival.
-- A correction that changes the language leaves a row for each of the two.
create table arrival (
    position bigint generated always as identity primary key,
    article_key bigint not null references article on delete cascade,
    language text not null,
    attempts integer not null default 0,
    error text
);
create index on arrival (language, position);
create index on arrival (article_key);

create table reject (
    number bigint generated always as identity primary key,
    place text not null,
    cause text not null,
    record text not null,
    digest text not null unique,  -- of the three above, so that a fault sent twice is kept once
    rejected_at timestamptz not null default now()
);
