-- Prisma cannot describe a virtual table. The rowid is the message's id; lib/search fills it.
CREATE VIRTUAL TABLE "MessageIndex" USING fts5(
    subject, own, quoted, parts,
    content = '', contentless_delete = 1,
    tokenize = "unicode61 remove_diacritics 2 tokenchars '_'"
);
