<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:gistline="urn:gistline">
  <id>{{ request.url }}</id>
  <title>Gistline: {{ subjects | select | join(", ") or "trending stories" }}</title>
  <updated>{{ (updated.values() | max | default(now)).isoformat() }}</updated>
  <author><name>Gistline</name></author>
  <link rel="self" href="{{ request.url }}"/>
  <link href="{{ request.base_url }}"/>
  {% for story in stories %}
  <entry xml:lang="{{ story.language }}">
    <id>{{ request.base_url }}stories/{{ story.id }}</id>
    <title type="text">{{ story.summary }}</title>
    <link href="{{ request.base_url }}stories/{{ story.id }}"/>
    <published>{{ story.first_seen.isoformat() }}</published>
    <updated>{{ updated.get(story.id, now).isoformat() }}</updated>
    {% for keyword in story.keywords %}
    <category term="{{ keyword }}"/>
    {% endfor %}
    <category scheme="urn:gistline:section" term="{{ story.section }}"/>
    {% for tag in story.tags %}
    <category scheme="urn:gistline:tag" term="{{ tag }}"/>
    {% endfor %}
    {% for entity in story.entities %}
    <category scheme="urn:gistline:{{ entity.kind }}" term="{{ entity.name }}"/>
    {% endfor %}
    {% if story.saga %}
    <link rel="related" href="{{ request.base_url }}sagas/{{ story.saga }}"/>
    {% endif %}
    <summary type="text">{{ story.headline }}</summary>
    {% if story.chain %}
    <content type="xhtml">
      <div xmlns="http://www.w3.org/1999/xhtml">
        {% if story.headline is saying_more_than story.summary %}
        <p>{{ story.headline }}</p>
        {% endif %}
        <ol>
          {% for event in story.chain %}
          <li>{{ event.text }} <small>({{ event.date or "first reported %s" % event.reported_at.astimezone(zone).date() }})</small></li>
          {% endfor %}
        </ol>
      </div>
    </content>
    {% endif %}
    {% if story.confidence is not none %}
    <gistline:confidence>{{ story.confidence }}</gistline:confidence>
    {% endif %}
  </entry>
  {% endfor %}
</feed>
