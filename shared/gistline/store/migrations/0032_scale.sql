-- The clusterer keeps only an index of its articles in memory, and its replicas describe articles for each other.

-- A new leader makes its index from this index alone, without reading the wide rows. Vacuuming allows that.
alter table article_features add entry bytea;  -- its key, position and key terms; none from an earlier release
alter table article_features set (autovacuum_vacuum_insert_scale_factor = 0.02);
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

-- It holds no words, and the leader makes again whatever is lost.
create unlogged table arrival_description (
    position bigint primary key references arrival on delete cascade,
    claimed_at timestamptz not null default now(),
    basis bigint,  -- a hash of the text and the models' versions
    description bytea  -- null until it is made
) with (toast_tuple_target = 8160, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);
alter table arrival_description alter description set storage main;
