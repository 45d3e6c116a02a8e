-- Every story has a sketch, by which later stories find its saga. An earlier release's has none of these columns, and
-- is made again when its story is next read.

alter table story_sketch
    add cluster_id bigint,  -- its saga's id, or the id that its saga will have if another story joins it
    add outlet text,  -- empty if it has several
    add published double precision,  -- the mean, in seconds since the epoch
    add kept_until double precision;  -- the clusterer holds the sketches for which this is latest

create index on story_sketch (language, kept_until desc) where kept_until is not null;

drop index story_sketch_language_page_size_story_id_idx;
create index on story_sketch (language, page, size desc, story_id) where size > 1;
