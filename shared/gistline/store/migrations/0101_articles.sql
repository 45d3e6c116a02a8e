-- Articles and where they come from, and what the clusterer keeps of each.
--
-- Migrations 0001 to 0008 are the first release. This one and those up to 0110 are the second, and define each thing
-- once. The numbers between belonged to development versions, and are never used again.

alter table article
    add link text,  -- a digest of the URL's page; null in rows of the first release
    add feed text,  -- a digest of the JSON Feed that it came from
    add shares text,  -- the identity that it came with, if a different article already had that
    add names text[] not null default '{}',  -- further digests that find it, such as those of its versions
    add abridged boolean not null default true,  -- notices were taken out of the stored text, as in the first release
    add outline jsonb,  -- of a tombstone: hashes by which a changed copy is known
    -- What a publisher says of an article beside its text. A tombstone keeps none of these four.
    add tags text[] not null default '{}',  -- its categories, in the publisher's order and spelling
    add image text,  -- an http or https address
    add author text,  -- several are joined with commas
    add extra jsonb,  -- an object of the publisher's own fields, or null if there are none
    add polled_from text;  -- null if it was published; see `Article.polled_from`
alter table article alter abridged set default false;
create index on article (link) where link is not null;
create index on article (hashtext(url)) where link is null and url is not null;
create index on article (hashtext(id)) where not retracted;
create index on article (hashtext(title), key) where id = identity;
create index on article (shares, key) where shares is not null;
create index on article using gin (names) with (fastupdate = off) where names <> '{}';
-- The extractor learns a language's word statistics from its latest articles. These two have theirs shipped.
create index on article (language, key) where language not in ('en', 'zh', 'und');

alter table reject add names text[];  -- of the articles in the record; null until ingest has read it
create index on reject using gin (names) with (fastupdate = off);
create index on reject (number) where names is null;

-- A correction of the tags alone does not pass through the clusterer, yet the story shows them and is filed by them.
-- Tags that only fill a gap wait for the story's next change, so that an archive can be sent again at no cost.
create function retag_story() returns trigger
language plpgsql security definer set search_path = gistline, pg_temp as $$
declare
    holder constant bigint := (select story_id from membership where article_key = new.key);
begin
    if redo_stories(array(select id from story where id = holder for no key update skip locked)) = 0 then
        -- Ingest waits for no story, so one that is locked just now is left to the clusterer.
        insert into arrival (article_key, language) select new.key, language from story where id = holder;
    end if;
    return null;
end $$;

create trigger retag_story after update of tags on article
for each row when (old.tags <> '{}' and old.tags <> new.tags and old.title = new.title and not new.retracted)
execute function retag_story();

-- The feeds that are polled.
create table feed (
    id bigint generated always as identity primary key,
    url text not null,  -- without its user and password, and with *** for any key in its query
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
    host_rests_until timestamptz not null default '-infinity',
    encrypted_url text not null default '',  -- the address with its key, if it has one
    encrypted_login text,  -- USER:PASSWORD, percent-encoded
    unique (url, encrypted_url)
);

-- The clusterer.

-- Its replicas describe waiting articles for each other. This holds no words, and the leader makes again what is lost.
create unlogged table arrival_description (
    position bigint primary key references arrival on delete cascade,
    claimed_at timestamptz not null default now(),
    basis bigint,  -- a hash of the text and the models' versions
    description bytea  -- null until it is made
) with (toast_tuple_target = 8160, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);
alter table arrival_description alter description set storage main;

alter table article_features
    add version text not null default '1 1 1',  -- of the code, the background and the vectors
    add entry bytea,  -- its key, position and key terms; null in rows of the first release
    set (autovacuum_vacuum_insert_scale_factor = 0.02);
alter table article_features alter version drop default;

-- A new leader makes its own index from this one alone, without reading the wide rows. Vacuuming allows that.
drop index article_features_language_page_idx;
create index article_features_entries on article_features (language, page, position)
include (article_key, sampled, version, entry);

-- A function, so that the plan is made once. The clusterer calls it for most articles of a busy day.
create function stories_holding(keys bigint[], in_language text)
returns table (
    story_id bigint, reprint_of bigint, weight real, key bigint, "position" bigint, outlet text,
    published double precision, counted double precision, family bigint, sampled boolean, features bytea, version text
)
language plpgsql stable set enable_seqscan = off set plan_cache_mode = force_generic_plan as $$
begin
    return query
    select m.story_id, m.reprint_of, m.weight, f.article_key, f.position, f.outlet, f.published, f.counted, f.family,
        f.sampled, f.features, f.version
    from membership m, lateral (select * from article_features where article_key = m.article_key offset 0) f
    where f.language = in_language
        and m.story_id = any(array(select held.story_id from membership held where held.article_key = any(keys)));
end $$;
