// Why mentions share a hopper: the scored edges within it, with each module's verdict
// $hopper = "": one hopper's id
// $mention = "": the id of any mention in the hopper
MATCH (h:Hopper)<-[:IN_HOPPER]-(member:EventMention)
WHERE h.kbpop_key IS NOT NULL AND ($hopper = '' OR h.id = $hopper)
  AND ($mention = '' OR member.id = $mention)
WITH DISTINCT h
MATCH (h)<-[:IN_HOPPER]-(a:EventMention)-[c:COMPATIBLE]->(b:EventMention)-[:IN_HOPPER]->(same:Hopper)
WHERE same.id = h.id
RETURN a.trigger AS first_trigger, b.trigger AS second_trigger, c.score AS score,
  c.type_verdict AS type, c.realis_verdict AS realis, c.time_verdict AS time,
  c.place_verdict AS place, c.name_verdict AS name, c.trigger_verdict AS trigger,
  a.id AS first_mention, b.id AS second_mention, h.id AS hopper
ORDER BY hopper, a.start_offset, b.start_offset, first_mention, second_mention
