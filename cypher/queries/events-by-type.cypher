// How many events there are of each subtype and realis
MATCH (h:Hopper)
WHERE h.kbpop_key IS NOT NULL
RETURN h.type AS type, h.realis AS realis, count(*) AS events
ORDER BY events DESC, type, realis
