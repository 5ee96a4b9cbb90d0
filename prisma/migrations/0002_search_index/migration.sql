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
