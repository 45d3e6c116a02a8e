-- An editor's changes: their log, and those that change what a story says. The next migration moves articles.

-- The log is the truth. All that readers see of an edit is worked out from the rows that are not undone.
create table edit (
    id bigint generated always as identity primary key,
    kind text not null check (kind in (
        'summary', 'headline', 'section', 'hide', 'hide-event', 'merge', 'move', 'merge-sagas', 'block', 'weigh'
    )),
    story_id bigint,  -- for a move, the story that the article left
    saga_id bigint,
    into_id bigint,  -- a story or a saga
    source text,
    text text,  -- null once it is erased
    weight real,
    articles bigint[] not null default '{}',  -- all that its story, or its two stories, then held
    article_count integer,  -- how many a source then had
    moved bigint[],  -- articles, or a saga's stories
    redirected bigint[],  -- the ids that led to the story or saga before it was merged away
    marks text[],  -- hashes of the wordings and sentences by which a hidden event is known
    verb text,  -- of a hidden event; erased with the text
    reported_at timestamptz,  -- when a hidden event was first reported
    editor text not null,
    made_at timestamptz not null default now(),
    undone_by text,
    undone_at timestamptz
);
create index on edit (source) where undone_at is null and source is not null;
create index on edit using gin (articles) with (fastupdate = off) where text is not null;
create index on edit (id) where kind = 'hide' and undone_at is null;  -- the clusterer asks before each batch

create view standing_edit as select * from edit where undone_at is null;

-- The stories that an edit was made for, and the parts that were split off them.
create table edited_story (story_id bigint, edit_id bigint references edit, primary key (story_id, edit_id));
create index on edited_story (edit_id);

-- The edits that hold for each story. It takes on those of the stories that are merged into it, but is not hidden by
-- one of them. Only an editor merges a hidden story.
create view story_edit as
select holder as story_id, id, kind, text, marks
from (
    select story_id as holder, edit_id, false as inherited from edited_story
    union all
    select redirect.story_id, edit_id, true from edited_story join redirect on old_id = edited_story.story_id
) held join standing_edit on id = edit_id
where not (inherited and kind = 'hide');

create view edit_log as
select
    e.id, kind, e.story_id::text as story, saga_id::text as saga, into_id::text as into,
    (select nullif(id, '') from article where kind = 'move' and key = moved[1]) as article,
    source, text, weight, article_count,
    (select headline from result where story_id = coalesce(r.story_id, e.story_id)) as headline,
    editor, made_at, undone_by, undone_at
from edit e left join redirect r on old_id = e.story_id;

create function is_hidden(target bigint) returns boolean
language plpgsql stable security definer
set search_path = gistline, pg_temp set enable_seqscan = off set jit = off as $$
begin
    return exists (select from story_edit where story_id = target and kind = 'hide');
end $$;

create function present_story(target bigint) returns bigint
language sql stable return coalesce((select story_id from redirect where old_id = target), target);

create function stories_of(edits bigint[]) returns bigint[]
language sql stable return array(select distinct present_story(story_id) from edited_story where edit_id = any(edits));

-- Events.

-- An event's rows, while they are out of the tables that readers see.
create table hidden_event (
    story_id bigint not null references story on delete cascade,
    event jsonb not null,
    evidence jsonb not null,
    edges jsonb not null
);
create index on hidden_event (story_id);

-- The miner words an event afresh each time, so it is also known by those of its sentences that tell no other.
create view event_mark as
select story_id, position, md5(text) as mark from event
union
select story_id, position, md5(sentence) from evidence own
where not exists (
    select from evidence other
    where other.story_id = own.story_id and other.position <> own.position and other.sentence = own.sentence
);

-- For the miner, which tells in `event.retells` of an event that has none of the marks and yet is the same.
create view hidden_wording as
select story_edit.story_id, id, edit.text, verb, reported_at from story_edit join edit using (id)
where edit.kind = 'hide-event' and edit.text is not null;

-- Each edit learns the marks of what it hides, and so follows its event as newer articles take over the evidence.
create function hide_events(target bigint) returns void
language plpgsql as $$
declare
    hiding record;
begin
    for hiding in
        select e.id, position, array_agg(mark) as marks
        from story_edit e join event using (story_id) join event_mark using (story_id, position)
        where story_id = target and kind = 'hide-event'
        group by e.id, position having bool_or(mark = any(e.marks) or e.id = any(retells))
    loop
        update edit set marks = array(select unnest(marks) union select unnest(hiding.marks))
        where id = hiding.id and not marks @> hiding.marks;
        with gone as (delete from event where story_id = target and position = hiding.position returning *)
        insert into hidden_event
        select target, to_jsonb(gone),
            to_jsonb(array(select v from evidence v where story_id = target and position = hiding.position)),
            to_jsonb(array(select o from event_order o where story_id = target and earlier = hiding.position))
        from gone;
    end loop;
end $$;

create function restore_events(target bigint) returns void
language plpgsql as $$
declare
    hidden hidden_event;
begin
    for hidden in delete from hidden_event where story_id = target returning * loop
        insert into event select * from jsonb_populate_record(null::event, hidden.event);
        insert into evidence select * from jsonb_populate_recordset(null::evidence, hidden.evidence);
        insert into event_order select * from jsonb_populate_recordset(null::event_order, hidden.edges);
    end loop;
end $$;

create function erase_story_hidden_events(target bigint, changed bigint[], standing bigint[]) returns void
language sql begin atomic
    delete from hidden_event where story_id = target;
end;

-- Results.

-- Lays the edits over whatever is written to a result, so no writer and no view need know of them. An empty summary
-- hides a story. An editor's text names no articles, so erasing always replaces the miner's text beneath it.
create function show_edits() returns trigger
language plpgsql security definer set search_path = gistline, pg_temp set enable_seqscan = off set jit = off as $$
declare
    wanted constant jsonb := (
        select jsonb_object_agg(kind, text order by id) from story_edit
        where story_id = new.story_id and kind <> 'merge-sagas'
    );
    beneath jsonb := coalesce(new.unedited, '{}');
begin
    if wanted is null and new.unedited is null then
        return new;
    elsif tg_op = 'INSERT' and exists (select from result where story_id = new.story_id) then
        return new;  -- It is about to become an update.
    elsif tg_op = 'UPDATE' and new.version <> old.version then
        beneath := '{}';
        delete from hidden_event where story_id = new.story_id;
    elsif tg_op = 'UPDATE' then
        if (new.summary, new.summary_method) <> (old.summary, old.summary_method) then
            beneath := beneath - 'summary';
        end if;
        if (new.headline, new.headline_articles) <> (old.headline, old.headline_articles) then
            beneath := beneath - 'headline';
        end if;
    end if;

    new := jsonb_populate_record(
        new, (select jsonb_object_agg(key, value) from jsonb_each(beneath) kept (kind, part), jsonb_each(part))
    );
    new.unedited := case when wanted is not null then '{}'::jsonb end;
    perform restore_events(new.story_id);
    perform hide_events(new.story_id);

    if wanted ?| '{summary,hide}' then
        delete from summary_history where story_id = new.story_id and summary = new.summary;
        new.unedited['summary'] := jsonb_build_object(
            'summary', new.summary, 'summary_method', new.summary_method, 'summary_articles', new.summary_articles,
            'confidence', new.confidence
        );
        new.summary := case when wanted ? 'hide' or new.summary = '' then '' else wanted ->> 'summary' end;
        new.summary_method := case when new.summary_method = 'fallback' then 'fallback' else 'edited' end;
        new.summary_articles := '{}';
        new.confidence := 1;
    elsif beneath ? 'summary' and new.summary_method <> 'interim' then
        insert into summary_history (story_id, version, summary) values (new.story_id, new.version, new.summary)
        on conflict do nothing;
    end if;
    if wanted ? 'headline' then
        new.unedited['headline'] :=
            jsonb_build_object('headline', new.headline, 'headline_articles', new.headline_articles);
        new.headline := wanted ->> 'headline';
        new.headline_articles := '{}';
    end if;
    if wanted ? 'section' then
        new.unedited['section'] := jsonb_build_object('section', new.section);
        new.section := wanted ->> 'section';
    end if;
    return new;
end $$;

create trigger show_edits before insert or update on result for each row execute function show_edits();

-- Has the edits laid over the stories again, and search and the change feed told. The caller holds the stories' locks.
create function republish(ids bigint[]) returns void
language plpgsql as $$
begin
    update result set updated_at = now() where story_id = any(ids);
    perform recount_sagas(array(select distinct saga_id from story where id = any(ids) and saga_id is not null));
end $$;

-- The stories of which the miner now says something that none of the articles before the editor had said, with those
-- words. The editor's last look is the latest edit of the same kind, or of the summary.
create view overtaken_story as
select distinct on (story_id) story_id, news.text
from (
    select distinct on (own.story_id, own.kind) own.story_id, seen.articles
    from story_edit own
        join story_edit look on look.story_id = own.story_id and look.kind in (own.kind, 'summary')
        join edit seen on seen.id = look.id
    where own.kind in ('summary', 'headline', 'hide-event')
    order by own.story_id, own.kind, look.id desc
) looks,
    lateral (select r from result r where story_id = looks.story_id and summary <> '' offset 0) shown (result),
    lateral (
        select headline, headline_articles, summary, summary_articles from jsonb_populate_record(
            shown.result,
            coalesce((shown.result).unedited -> 'summary', '{}')
            || coalesce((shown.result).unedited -> 'headline', '{}')
        )
    ) mined,
    lateral (
        values (0, mined.headline, mined.headline_articles), (1, mined.summary, mined.summary_articles)
        union all
        select 1000 - position, text,
            array(select article_key from evidence where (story_id, position) = (e.story_id, e.position))
        from event e where story_id = looks.story_id
    ) news (place, text, articles)
where news.articles <> '{}' and not news.articles && looks.articles
order by story_id, news.place;

-- Merges and splits.

create function show_inherited() returns trigger
language plpgsql security definer set search_path = gistline, pg_temp as $$
begin
    if exists (select from story_edit where story_id = new.old_id) then
        perform republish(array[new.story_id]);
    end if;
    return null;
end $$;

create trigger show_inherited after insert on redirect for each row execute function show_inherited();

-- A hidden event stays hidden in a part that becomes a story of its own. A hidden story does not split.
create function hide_in_part() returns trigger
language plpgsql security definer set search_path = gistline, pg_temp as $$
begin
    insert into edited_story
    select new.split_into, id from story_edit
    where story_id = new.story_id and kind = 'hide-event'
        and not exists (select from result where story_id = new.split_into)
    on conflict do nothing;
    return null;
end $$;

create trigger hide_in_part after insert on change_note
for each row when (new.split_into is not null) execute function hide_in_part();

-- Retractions and corrections.

-- Whether the passage says something of the text that none of the articles says: all of it, a number or a word.
create function said_only_in(passage text, edited text, keys bigint[]) returns boolean
language sql stable
return exists (
    select from (
        select edited, true
        union select (regexp_matches(edited, '[0-9]+(?:[.,][0-9]+)*', 'g'))[1], true
        union select unnest(case when is_chinese(word) then string_to_array(word, null) else array[word] end), false
        from unnest(search_words(edited)) word
    ) parts (part, exactly)
    where case when exactly then has_phrase(passage, part) else has_words(passage, part) end and not exists (
        select from article, concat(title, e'\n', text) own
        where key = any(keys) and not retracted
            and case when exactly then has_phrase(own, part) else has_words(own, part) end
    )
);

-- An editor's text goes with the words that it rests on, from the log too. A hidden event stays hidden.
-- As in `erase_articles`, no story is waited for. Whoever holds one is about to have its result written.
create function erase_edits() returns trigger
language plpgsql security definer set search_path = gistline, pg_temp set enable_seqscan = off set jit = off as $$
declare
    erased bigint[];
begin
    with ended as (
        update edit
        set text = null, verb = null,
            undone_by = coalesce(undone_by, case when kind <> 'hide-event' then 'a change of its articles' end),
            undone_at = coalesce(undone_at, case when kind <> 'hide-event' then now() end)
        where text is not null and articles @> array[old.key] and kind <> 'section' and (
            not exists (select from article where key = any(articles) and not retracted)
            or said_only_in(old.title || e'\n' || old.text, text, articles)
        )
        returning id
    )
    select array_agg(id) into erased from ended;
    if erased is not null then
        update result set updated_at = now()
        where story_id in (select id from story where id = any(stories_of(erased)) for no key update skip locked);
    end if;
    return null;
end $$;

create trigger erase_edits after update of title, text, retracted on article
for each row when (old.title <> new.title or old.text <> new.text or old.retracted <> new.retracted)
execute function erase_edits();
create trigger erase_pruned_edits after delete on article for each row execute function erase_edits();
