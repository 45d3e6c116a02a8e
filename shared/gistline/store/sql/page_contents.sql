-- name: cards
-- The chart covers a day at least. It ends at the moment in view, or with the story if that ended days before.
select s.*, chart.*, tally.*
from (select *, row_number() over () as rank from ({stories}) listed) s,
    lateral (select coalesce(%(at)s::timestamptz, now()) as moment) viewed,
    lateral (
        select case when s.last_seen > moment - interval '48 hours' then moment else s.last_seen end as until
    ) edge,
    lateral (select least(s.first_seen, until - interval '24 hours') as chart_start, until as chart_end) chart,
    lateral (
        with shown as (
            select key, source, least(published_at, moment) as published_at from gistline_api.articles
            where story_id = s.id and (%(at)s::timestamptz is null or published_at <= moment)
        )
        select
            array(
                select source from shown where source is not null
                group by source order by min(published_at), min(key) limit 3
            ) as sources,
            array(
                select count(bar) from generate_series(1, 24) place left join (
                    select least(24, width_bucket(
                        date_part('epoch', published_at),
                        date_part('epoch', chart_start), date_part('epoch', chart_end), 24
                    )) as bar
                    from shown
                ) bars on bar = place
                group by place order by place
            ) as bars
    ) tally
order by s.rank;

-- name: events
select e.*, a.dated
from gistline_api.events e join gistline_api.evidence v using (story_id, position)
    join gistline_api.articles a on a.key = v.article_key
where e.story_id = %(id)s and rank = 0 and a.published_at <= coalesce(%(at)s, timestamptz 'infinity') order by position;

-- name: evidence
select v.position, v.sentence, a.* from gistline_api.evidence v join gistline_api.articles a on a.key = v.article_key
where v.story_id = %(id)s and a.published_at <= coalesce(%(at)s, timestamptz 'infinity') order by position, rank;

-- name: order
select * from gistline_api.event_order where story_id = %(id)s order by earlier, later;
