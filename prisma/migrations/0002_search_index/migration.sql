-- Prisma cannot describe a virtual table. The rowid is the message's id; lib/search fills it.
CREATE VIRTUAL TABLE "MessageIndex" USING fts5(
    subject, author, own, quoted,
    content = '', contentless_delete = 1,
    tokenize = "ascii tokenchars '_'"
);

-- Hold a whole batch of an import in memory, and merge its segments seldom.
INSERT INTO "MessageIndex" ("MessageIndex", rank) VALUES ('hashsize', 33554432);
INSERT INTO "MessageIndex" ("MessageIndex", rank) VALUES ('automerge', 16);
INSERT INTO "MessageIndex" ("MessageIndex", rank) VALUES ('crisismerge', 32);

-- Nor a trigger. These fill ThreadChange, whoever writes, and keep its last 50,000 rows.
-- A migration that rebuilds Thread drops its triggers, and must make them anew.
CREATE TRIGGER "Thread_inserted" AFTER INSERT ON "Thread"
BEGIN INSERT INTO "ThreadChange" ("threadId") VALUES (new."id"); END;
CREATE TRIGGER "Thread_updated" AFTER UPDATE ON "Thread"
BEGIN INSERT INTO "ThreadChange" ("threadId") VALUES (new."id"); END;
CREATE TRIGGER "Thread_deleted" AFTER DELETE ON "Thread"
BEGIN INSERT INTO "ThreadChange" ("threadId") VALUES (old."id"); END;
CREATE TRIGGER "ThreadChange_trimmed" AFTER INSERT ON "ThreadChange" WHEN new."id" % 1000 = 0
BEGIN DELETE FROM "ThreadChange" WHERE "id" <= new."id" - 50000; END;
