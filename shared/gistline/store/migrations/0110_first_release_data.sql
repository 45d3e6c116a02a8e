-- Brings the data of the first release up to date.

-- Queues the stories of the first release that were reported since a time, unless they wait already.
create function redo_old_stories(since timestamptz) returns bigint
language sql
return redo_stories(array(
    select id from story join result on story_id = id
    where section is null and last_seen >= since and story.version = result.version
));

-- Apps hear only of the stories whose text is erased, and the search index is made whole below.
alter table result disable trigger user;

-- Retractions and corrections left text behind. These stories may still show it, or hold it in their work.
do $$
declare
    target bigint;
    changed bigint[];
begin
    for target, changed in
        with cited as (
            select story_id, article_key from membership join arrival using (article_key)
            union
            select story_id, key from result join job using (story_id), unnest(summary_articles) key
            where still_saying(summary, array[key], '{}') = '{}'
            union
            select story_id, article_key from evidence join job using (story_id)
            where still_saying(sentence, array[article_key], array[article_key]) = '{}'
            union
            -- Which of its articles changed is not known, but keywords are checked against all.
            select story_id, 0 from job where stage = 'extractor' or attempts > 0
        )
        select story_id, array_agg(article_key) from cited group by story_id
    loop
        perform erase_story(target, changed);
        insert into change (story_id, kind) select story_id, 'updated' from result where story_id = target;
        notify gistline_changes;
        -- No clusterer need come by to raise the version, so the present one is extracted again, and counts.
        update story set erased_version = -1 where id = target;
        insert into job (story_id, stage, version, priority, size)
        select id, 'extractor', version, heat, article_count from story where id = target
        on conflict do nothing;
    end loop;
end $$;

delete from summary_history where articles is not null and still_saying(summary, articles, '{}') = '{}';
update arrival set error = error_type(error) where error is not null;
update job set error = error_type(error) where error is not null;

update reject set cause = regexp_replace(cause, ' is already another article \(.*', ' is already another article')
where cause like 'clash of ids:%';
-- A tombstone's id is the one that was given, or else the article's URL.
delete from reject where number in (
    select number
    from reject, regexp_matches(record, '"(?:id|guid|article_id|url|link)"\s*:\s*"?([^",}]+)', 'gi') found,
        unnest(array[found[1], regexp_replace(found[1], '[?#].*', '')]) given
        join article on id = given
    where retracted and (source is null or id like 'http%' or strpos(lower(record), lower(source)) > 0)
);
update article set id = '' where retracted;

-- Each story gets a headline. The method `unchecked` keeps the miner from favouring what is on show.
update result
set summary_method = case when summary_method in ('fallback', 'interim') then summary_method else 'unchecked' end,
    (headline, headline_articles) = (
        select coalesce(headline, summary), coalesce(articles, summary_articles)
        from interim_headline(summary_articles || array(
            select article_key from membership where story_id = result.story_id order by counted_at desc limit 8
        ))
    );

alter table result enable trigger user;

update event set reported_at = coalesce(
    (
        select min(published_at) from evidence v join article on key = article_key
        where v.story_id = event.story_id and v.position = event.position
    ),
    (select first_seen from story where id = event.story_id)
);

update parse_cache set parser = 'spacy 3.8.0' where parser = 'spacy';

-- The search index is quicker to build after its table is filled. Every search reads its whole pending list, so that is
-- kept short.
truncate search_entry;
drop index search_entry_terms_idx;
select count(index_story(result)) from result;
create index on search_entry using gin (terms) with (gin_pending_list_limit = 128);
analyze search_entry;

-- Work.

-- The articles that were stored as unsupported. The error keeps them from counting towards the backlog's limit.
insert into arrival (article_key, language, error)
select key, language, 'Its language had no stories yet.' from article
where language not in ('en', 'zh', 'und') and language ~ '^[a-z]{2,3}$' and not retracted
order by published_at, key;

-- A waiting extraction holds events in the earlier form, so its story goes back to the extractor.
select redo_stories(array(select story_id from job where stage = 'miner'));
delete from job where stage = 'miner';

-- The archive's last week is what people read. All of it could keep the workers busy for days.
select redo_old_stories(least(max(last_seen), now()) - interval '7 days') from story;
