-- What a publisher says of an article beside its text. A tombstone keeps none of it.

alter table article
    add tags text[] not null default '{}',  -- its categories, in the publisher's order and spelling
    add image text,  -- an http or https address
    add author text,  -- several are joined with commas
    add extra jsonb;  -- an object of the publisher's own fields, or null if there are none
