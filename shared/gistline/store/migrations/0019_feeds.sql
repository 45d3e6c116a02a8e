-- The feeds that are polled.

create table feed (
    id bigint generated always as identity primary key,
    url text not null unique,  -- without its user and password. Its query may hold a key, so show it only masked
    login text,  -- USER:PASSWORD, percent-encoded
    host text not null,  -- with its port; requests to one host are spaced out
    private boolean not null,  -- it was on a private network when a person added it
    title text,
    etag text,
    last_modified text,
    seen text[] not null default '{}',  -- a digest of each item in the last answer, which need not be stored again
    articles bigint not null default 0,  -- how many new ones it has brought
    failures integer not null default 0,  -- in a row
    error text,
    polled_at timestamptz,
    succeeded_at timestamptz,
    due_at timestamptz not null default now(),
    claims bigint not null default 0,  -- only the poller with the latest claim may write the result
    leased_until timestamptz not null default '-infinity',
    host_rests_until timestamptz not null default '-infinity'
);
