-- The clusterer keeps the sketches of stories with several outlets apart from those of the many with one.

drop index story_sketch_language_kept_until_idx;
create index story_sketch_kept on story_sketch (language, (outlet = ''), kept_until desc) where kept_until is not null;
