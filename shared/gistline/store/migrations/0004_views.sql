-- What apps read. A view runs with its owner's rights, so a reader needs none on the tables.

create schema gistline_api;
comment on schema gistline_api is 'Stories, their change feed and search, for apps to read.';

create function trend_of(story bigint, first_seen timestamptz, moment timestamptz) returns text
language plpgsql stable security definer set search_path = gistline, pg_temp as $$
declare
    split constant timestamptz := moment - interval '6 hours';
begin
    if first_seen > split then
        return 'new';
    end if;
    return (
        select case
            when sum(weight) filter (where counted_at > split)
                >= coalesce(sum(weight) filter (where counted_at <= split), 0) then 'rising'
            else 'fading'
        end
        from membership
        where story_id = story and counted_at > moment - interval '12 hours' and counted_at <= moment
    );
end $$;

create view gistline_api.stories as
select
    s.id, s.language, r.summary, r.keywords, score_of(s.heat, now()) as score, s.heat,
    trend_of(s.id, s.first_seen, now()) as trend, s.source_count, s.article_count, s.first_seen, s.last_seen,
    s.version, r.updated_at, r.version = s.version as up_to_date
from story s join result r on r.story_id = s.id;

create view gistline_api.trending as
select * from gistline_api.stories order by heat desc, id;

-- A retraction shows here at once, before the clusterer has taken the article out.
create view gistline_api.articles as
select
    m.story_id, a.key, a.id, a.title, a.url,
    coalesce(a.source, nullif(a.outlet, a.identity)) as source, a.published_at, m.reprint_of
from membership m join article a on a.key = m.article_key
where not a.retracted;

create view gistline_api.evidence as
select
    v.story_id, v.position, v.rank, v.sentence, a.key as article_key, a.id as article_id, a.title, a.url, a.source,
    a.published_at
from evidence v join gistline_api.articles a on a.key = v.article_key and a.story_id = v.story_id;

-- An event whose articles have all left the story goes with them, without waiting for the next refresh.
create view gistline_api.events as
select e.story_id, e.position, e.text, e.verb, e.salience, e.date
from event e
where exists (select from gistline_api.evidence v where v.story_id = e.story_id and v.position = e.position);

create view gistline_api.event_order as
select o.story_id, o.earlier, o.later, o.support
from event_order o
where exists (select from gistline_api.events e where e.story_id = o.story_id and e.position = o.earlier)
    and exists (select from gistline_api.events e where e.story_id = o.story_id and e.position = o.later);

create view gistline_api.story_contents as
select
    r.story_id,
    array(select a.id from gistline_api.articles a where a.story_id = r.story_id order by a.published_at, a.key)
        as articles,
    array_to_json(array(
        select told from event e join (
            select v.position, array_to_json(array_agg(quote order by v.rank)) as evidence
            from gistline_api.evidence v, lateral (select v.article_id as article, v.sentence) quote
            where v.story_id = r.story_id group by v.position
        ) quotes using (position), lateral (select e.text, e.verb, e.salience, e.date, quotes.evidence) told
        where e.story_id = r.story_id order by e.position
    )) as chain
from result r;

create view gistline_api.related_stories as
select l.story_id, l.related_id, l.relation, l.similarity, s.language, s.summary, s.first_seen
from (
    select story_id, related_id, relation, similarity from related_story
    union all
    select related_id, story_id, case relation when 'continues' then 'continued by' else relation end, similarity
    from related_story forth
    where not exists (
        select from related_story back where back.story_id = forth.related_id and back.related_id = forth.story_id
    )
) l join gistline_api.stories s on s.id = l.related_id;

create view gistline_api.redirects as
select old_id, story_id from redirect;

create view gistline_api.summary_history as
select story_id, version, summary, written_at from summary_history;

-- The list at an earlier time.

create index on story (heat desc, last_seen);
create index on story using gist (tstzrange(first_seen, last_seen)) where first_seen < last_seen;

-- Powers are taken against the newest member, so that none overflows. Null if the story had no member yet.
create function heat_at(story bigint, moment timestamptz) returns double precision
language plpgsql stable set search_path = gistline, pg_temp as $$
declare
    newest constant double precision :=
        half_lives((select max(counted_at) from membership where story_id = story and counted_at <= moment));
begin
    return (
        select newest + ln(greatest(sum(weight * 2 ^ greatest(half_lives(counted_at) - newest, -200)), 1e-60)) / ln(2)
        from membership where story_id = story and counted_at <= moment
    );
end $$;

-- A story that had ended by then has its stored heat, at most 20 above the moment's (a million articles), so the index
-- gives the best of those. Only the stories that were still growing are summed again.
create function gistline_api.trending_at(moment timestamptz, max_rows integer default 20, in_language text default null)
returns setof gistline_api.stories
language plpgsql stable security definer
set search_path = gistline, pg_temp set plan_cache_mode = force_custom_plan set jit = off as $$
begin
    return query
    with ended as (
        select id, heat from gistline_api.stories
        where heat <= half_lives(moment) + 20 and last_seen <= moment
            and (in_language is null or language = in_language)
        order by heat desc, id limit max_rows
    ), growing as (
        select id, heat_at(id, moment) as heat from gistline_api.stories
        where first_seen < last_seen and tstzrange(first_seen, last_seen) @> moment
            and (in_language is null or language = in_language)
    ), best as (
        select * from (table ended union all table growing) both_kinds order by heat desc nulls last, id limit max_rows
    )
    select
        s.id, s.language, s.summary, s.keywords, score_of(best.heat, moment), best.heat,
        trend_of(s.id, s.first_seen, moment), s.source_count, s.article_count, s.first_seen, s.last_seen, s.version,
        s.updated_at, s.up_to_date
    from best join gistline_api.stories s using (id)
    where best.heat is not null
    order by best.heat desc, id;
end $$;

comment on function gistline_api.trending_at is 'The top stories, scored by the articles published up to a moment.';

comment on view gistline_api.stories is 'Every story that has a summary.';
comment on view gistline_api.trending is 'The stories, best first. Add a LIMIT.';
do $$
declare
    name text;
    meaning text;
begin
    for name, meaning in values
        ('id', 'Stays the same as the story grows. After a merge, see redirects.'),
        ('language', 'ISO 639-1 code: en or zh.'),
        ('summary', 'Under 14 Chinese characters, or at most 8 English words.'),
        ('keywords', 'The topic keywords, best first.'),
        ('score', 'Independent reports, each halving every 12 hours. Next to zero for old stories: sort by heat.'),
        ('heat', 'Sorts as score does, at any age, and has an index. One more is twice the score.'),
        ('trend', 'new: began in the last 6 hours. rising: no less reported in them than the 6 before. Else fading.'),
        ('source_count', 'Distinct sources.'),
        ('article_count', 'Articles, reprints included.'),
        ('first_seen', 'The earliest publication time.'),
        ('last_seen', 'The latest publication time.'),
        ('version', 'Rises with every change of the story''s articles.'),
        ('updated_at', 'When the summary, keywords and events were last written.'),
        ('up_to_date', 'False from a change of articles until the summary and events have followed it.')
    loop
        execute format('comment on column gistline_api.stories.%I is %L', name, meaning);
        execute format('comment on column gistline_api.trending.%I is %L', name, meaning);
    end loop;
end $$;

comment on view gistline_api.articles is 'The articles of each story, reprints included.';
comment on column gistline_api.articles.story_id is 'The story that holds the article.';
comment on column gistline_api.articles.key is 'Gistline''s own number for the article.';
comment on column gistline_api.articles.id is 'The id as it was given. Two sources may use the same one.';
comment on column gistline_api.articles.title is 'Plain text; may be empty.';
comment on column gistline_api.articles.url is 'As it was given, or null. Check its scheme before you link to it.';
comment on column gistline_api.articles.source is 'As it was given; else the URL''s registered domain; else null.';
comment on column gistline_api.articles.published_at is 'The publication time, or the arrival time if none was given.';
comment on column gistline_api.articles.reprint_of is 'For a near-copy, the key of its original.';

comment on view gistline_api.events is 'The chain of each story: at most 20 events.';
comment on column gistline_api.events.story_id is 'The story.';
comment on column gistline_api.events.position is 'Rises in order of occurrence, from 0.';
comment on column gistline_api.events.text is 'The event as a short phrase.';
comment on column gistline_api.events.verb is 'Its verb, in dictionary form.';
comment on column gistline_api.events.salience is 'Higher for events that matter more to the story.';
comment on column gistline_api.events.date is 'The day it happened, or null if that is not known.';

comment on view gistline_api.evidence is 'The sentences behind each event.';
comment on column gistline_api.evidence.story_id is 'The story.';
comment on column gistline_api.evidence.position is 'The position of the event.';
comment on column gistline_api.evidence.rank is 'Lowest for the best sentence.';
comment on column gistline_api.evidence.sentence is 'As the article has it.';
comment on column gistline_api.evidence.article_key is 'The article''s key.';
comment on column gistline_api.evidence.article_id is 'The article''s id.';
comment on column gistline_api.evidence.title is 'The article''s title.';
comment on column gistline_api.evidence.url is 'The article''s URL, or null.';
comment on column gistline_api.evidence.source is 'The article''s source, or null.';
comment on column gistline_api.evidence.published_at is 'The article''s publication time.';

comment on view gistline_api.event_order is 'The edges of each story''s event graph.';
comment on column gistline_api.event_order.story_id is 'The story.';
comment on column gistline_api.event_order.earlier is 'The position of the event that came first.';
comment on column gistline_api.event_order.later is 'The position of the event that followed.';
comment on column gistline_api.event_order.support is 'Higher when the articles agree more on this order.';

comment on view gistline_api.story_contents is 'Join it to stories to get a whole story in one row.';
comment on column gistline_api.story_contents.story_id is 'The story.';
comment on column gistline_api.story_contents.articles is 'The ids of its articles, oldest first.';
comment on column gistline_api.story_contents.chain is 'Its events in order, with their evidence, as JSON.';

comment on view gistline_api.related_stories is 'Links between stories, seen from both ends.';
comment on column gistline_api.related_stories.story_id is 'The story.';
comment on column gistline_api.related_stories.related_id is 'The story that it links to.';
comment on column gistline_api.related_stories.relation is
    'translation: the same event in the other language. continues: an earlier story. continued by: a later one.';
comment on column gistline_api.related_stories.similarity is 'Higher for a closer link.';
comment on column gistline_api.related_stories.language is 'The related story''s language.';
comment on column gistline_api.related_stories.summary is 'The related story''s summary.';
comment on column gistline_api.related_stories.first_seen is 'The related story''s earliest publication time.';

comment on view gistline_api.redirects is 'What each merged story became.';
comment on column gistline_api.redirects.old_id is 'The id of a story that was merged away.';
comment on column gistline_api.redirects.story_id is 'The story that holds its articles now.';

comment on view gistline_api.summary_history is 'The summaries that each story has had.';
comment on column gistline_api.summary_history.story_id is 'The story.';
comment on column gistline_api.summary_history.version is 'The story''s version at the time.';
comment on column gistline_api.summary_history.summary is 'The summary from that version on.';
comment on column gistline_api.summary_history.written_at is 'When it was written.';
