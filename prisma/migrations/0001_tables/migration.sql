-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "username" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "disabledAt" DATETIME,
    "name" TEXT NOT NULL,
    "displayUsername" TEXT,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "userId" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" DATETIME,
    "refreshTokenExpiresAt" DATETIME,
    "scope" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "userId" TEXT NOT NULL,
    "label" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "lastUsedAt" DATETIME,
    CONSTRAINT "ApiToken_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Source" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "name" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Original" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "messageId" INTEGER NOT NULL,
    "sourceId" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "file" TEXT NOT NULL,
    "fidelity" INTEGER NOT NULL,
    "bytes" BLOB NOT NULL,
    CONSTRAINT "Original_messageId_fkey" FOREIGN KEY ("messageId") REFERENCES "Message" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Original_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Source" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Quarantined" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "sourceId" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "file" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "format" TEXT,
    "size" INTEGER NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "bytes" BLOB NOT NULL,
    CONSTRAINT "Quarantined_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Source" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Message" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "threadId" INTEGER NOT NULL,
    "mailId" TEXT,
    "subject" TEXT,
    "subjectKey" TEXT,
    "isSpecific" BOOLEAN NOT NULL DEFAULT false,
    "isReply" BOOLEAN NOT NULL DEFAULT false,
    "hasId" BOOLEAN NOT NULL DEFAULT false,
    "hasParents" BOOLEAN NOT NULL DEFAULT false,
    "authorName" TEXT,
    "authorAddress" TEXT,
    "date" DATETIME,
    "dayOnly" BOOLEAN NOT NULL,
    "position" INTEGER,
    "list" TEXT,
    "url" TEXT,
    "cutShort" BOOLEAN NOT NULL,
    "acceptedAnswer" BOOLEAN NOT NULL,
    "topicSize" INTEGER,
    "originalId" INTEGER,
    "extractorVersion" INTEGER NOT NULL,
    "redactedAt" DATETIME,
    CONSTRAINT "Message_threadId_fkey" FOREIGN KEY ("threadId") REFERENCES "Thread" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "MessageKey" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "messageId" INTEGER NOT NULL,
    CONSTRAINT "MessageKey_messageId_fkey" FOREIGN KEY ("messageId") REFERENCES "Message" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Thread" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "anchorMessageId" INTEGER NOT NULL,
    "redirectToId" INTEGER,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "subject" TEXT NOT NULL DEFAULT '',
    "subjectOrigin" TEXT NOT NULL DEFAULT 'subject',
    "reporter" TEXT,
    "list" TEXT,
    "messageCount" INTEGER NOT NULL DEFAULT 0,
    "startedAt" DATETIME,
    "lastActivityAt" DATETIME,
    "answered" BOOLEAN NOT NULL DEFAULT false,
    "firstReplyAt" DATETIME,
    "hasTrace" BOOLEAN NOT NULL DEFAULT false,
    "topFrame" TEXT,
    "topError" TEXT,
    "signature" TEXT,
    "symptom" TEXT,
    "product" TEXT,
    "version" TEXT,
    "status" TEXT NOT NULL DEFAULT 'new',
    "resolution" TEXT,
    "resolvedAt" DATETIME,
    "hasNewMail" BOOLEAN NOT NULL DEFAULT false,
    "assignee" TEXT,
    "duplicateOfId" INTEGER
);

-- CreateTable
CREATE TABLE "Decision" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "threadId" INTEGER NOT NULL,
    "anchorMessageId" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "decidedAt" DATETIME NOT NULL,
    "seenThroughId" INTEGER NOT NULL,
    CONSTRAINT "Decision_threadId_fkey" FOREIGN KEY ("threadId") REFERENCES "Thread" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Batch" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "actor" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "undoesId" INTEGER,
    "undoneById" INTEGER
);

-- CreateTable
CREATE TABLE "HistoryEntry" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "batchId" INTEGER NOT NULL,
    "threadId" INTEGER NOT NULL,
    "anchorMessageId" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "before" TEXT NOT NULL,
    "after" TEXT NOT NULL,
    "text" TEXT NOT NULL DEFAULT '',
    "implied" BOOLEAN NOT NULL DEFAULT false,
    "revision" INTEGER NOT NULL DEFAULT 0,
    CONSTRAINT "HistoryEntry_batchId_fkey" FOREIGN KEY ("batchId") REFERENCES "Batch" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "HistoryEntry_threadId_fkey" FOREIGN KEY ("threadId") REFERENCES "Thread" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SavedSearch" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "owner" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "query" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "MessageContent" (
    "messageId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "analysis" TEXT NOT NULL,
    "attachments" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    CONSTRAINT "MessageContent_messageId_fkey" FOREIGN KEY ("messageId") REFERENCES "Message" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Edge" (
    "messageId" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "distance" INTEGER NOT NULL,

    PRIMARY KEY ("messageId", "key")
);

-- CreateTable
CREATE TABLE "Term" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Finding" (
    "termId" INTEGER NOT NULL,
    "messageId" INTEGER NOT NULL,
    "zone" TEXT NOT NULL,
    "line" INTEGER NOT NULL,
    "stance" TEXT,

    PRIMARY KEY ("termId", "messageId"),
    CONSTRAINT "Finding_termId_fkey" FOREIGN KEY ("termId") REFERENCES "Term" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ThreadComponent" (
    "threadId" INTEGER NOT NULL,
    "tag" TEXT NOT NULL,
    "confirmed" BOOLEAN NOT NULL,
    "rank" INTEGER NOT NULL,

    PRIMARY KEY ("threadId", "tag"),
    CONSTRAINT "ThreadComponent_threadId_fkey" FOREIGN KEY ("threadId") REFERENCES "Thread" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ReindexCursor" (
    "extractorVersion" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "throughMessageId" INTEGER NOT NULL
);

-- CreateTable
CREATE TABLE "ThreadChange" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "threadId" INTEGER NOT NULL
);

-- CreateTable
CREATE TABLE "Follow" (
    "sourceId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "url" TEXT NOT NULL,
    "isTrusted" BOOLEAN NOT NULL,
    "everyMinutes" INTEGER,
    "lastSyncAt" DATETIME,
    "lastTriedAt" DATETIME,
    "lastError" TEXT,
    "pausedUntil" DATETIME,
    CONSTRAINT "Follow_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Source" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "FollowMark" (
    "sourceId" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    PRIMARY KEY ("sourceId", "key"),
    CONSTRAINT "FollowMark_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Follow" ("sourceId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Job" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "kind" TEXT NOT NULL,
    "label" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "input" TEXT NOT NULL,
    "progress" TEXT,
    "result" TEXT,
    "error" TEXT,
    "cancelRequested" BOOLEAN NOT NULL DEFAULT false,
    "ownerPid" INTEGER NOT NULL,
    "actor" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "seenAt" DATETIME NOT NULL,
    "finishedAt" DATETIME
);

-- CreateTable
CREATE TABLE "UpstreamRepo" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "gitDir" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "indexedAt" DATETIME NOT NULL,
    "commitCount" INTEGER NOT NULL,
    "pullCount" INTEGER NOT NULL,
    "releaseCount" INTEGER NOT NULL,
    "latestRelease" TEXT,
    "error" TEXT
);

-- CreateTable
CREATE TABLE "UpstreamIndex" (
    "repoName" TEXT NOT NULL PRIMARY KEY,
    "version" INTEGER NOT NULL,
    "history" BLOB NOT NULL,
    "diffs" BLOB NOT NULL,
    CONSTRAINT "UpstreamIndex_repoName_fkey" FOREIGN KEY ("repoName") REFERENCES "UpstreamRepo" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "UpstreamPull" (
    "repoName" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "mergedAt" DATETIME NOT NULL,
    "isBackport" BOOLEAN NOT NULL,
    "files" TEXT NOT NULL,
    "functions" TEXT NOT NULL,

    PRIMARY KEY ("repoName", "number"),
    CONSTRAINT "UpstreamPull_repoName_fkey" FOREIGN KEY ("repoName") REFERENCES "UpstreamRepo" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "UpstreamCitation" (
    "address" TEXT NOT NULL,
    "repoName" TEXT NOT NULL,
    "commit" TEXT NOT NULL,

    PRIMARY KEY ("address", "repoName", "commit"),
    CONSTRAINT "UpstreamCitation_repoName_fkey" FOREIGN KEY ("repoName") REFERENCES "UpstreamRepo" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "GithubItem" (
    "repo" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "kind" TEXT,
    "state" TEXT,
    "title" TEXT,
    "mergedAt" DATETIME,
    "mergeCommit" TEXT,
    "commitCount" INTEGER,
    "movedTo" TEXT,
    "etag" TEXT,
    "checkedAt" DATETIME NOT NULL,
    "dueAt" DATETIME NOT NULL,
    "error" TEXT,

    PRIMARY KEY ("repo", "number")
);

-- CreateTable
CREATE TABLE "GithubPause" (
    "client" TEXT NOT NULL PRIMARY KEY,
    "until" DATETIME NOT NULL,
    "reason" TEXT NOT NULL,
    "failures" INTEGER NOT NULL
);

-- CreateIndex
CREATE UNIQUE INDEX "User_username_key" ON "User"("username");

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Account_userId_idx" ON "Account"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_hash_key" ON "ApiToken"("hash");

-- CreateIndex
CREATE INDEX "ApiToken_userId_idx" ON "ApiToken"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Source_name_key" ON "Source"("name");

-- CreateIndex
CREATE INDEX "Original_messageId_idx" ON "Original"("messageId");

-- CreateIndex
CREATE INDEX "Original_sourceId_messageId_idx" ON "Original"("sourceId", "messageId");

-- CreateIndex
CREATE UNIQUE INDEX "Quarantined_hash_key" ON "Quarantined"("hash");

-- CreateIndex
CREATE INDEX "Quarantined_sourceId_idx" ON "Quarantined"("sourceId");

-- CreateIndex
CREATE INDEX "Message_threadId_idx" ON "Message"("threadId");

-- CreateIndex
CREATE INDEX "Message_subjectKey_date_idx" ON "Message"("subjectKey", "date");

-- CreateIndex
CREATE INDEX "Message_extractorVersion_idx" ON "Message"("extractorVersion");

-- CreateIndex
CREATE INDEX "MessageKey_messageId_idx" ON "MessageKey"("messageId");

-- CreateIndex
CREATE INDEX "Thread_anchorMessageId_idx" ON "Thread"("anchorMessageId");

-- CreateIndex
CREATE INDEX "Thread_duplicateOfId_idx" ON "Thread"("duplicateOfId");

-- CreateIndex
CREATE INDEX "Thread_redirectToId_lastActivityAt_idx" ON "Thread"("redirectToId", "lastActivityAt");

-- CreateIndex
CREATE INDEX "Thread_redirectToId_startedAt_idx" ON "Thread"("redirectToId", "startedAt");

-- CreateIndex
CREATE INDEX "Thread_redirectToId_status_lastActivityAt_answered_hasNewMail_assignee_idx" ON "Thread"("redirectToId", "status", "lastActivityAt", "answered", "hasNewMail", "assignee");

-- CreateIndex
CREATE INDEX "Thread_product_version_idx" ON "Thread"("product", "version");

-- CreateIndex
CREATE INDEX "Thread_subjectOrigin_idx" ON "Thread"("subjectOrigin");

-- CreateIndex
CREATE INDEX "Thread_signature_startedAt_status_redirectToId_idx" ON "Thread"("signature", "startedAt", "status", "redirectToId");

-- CreateIndex
CREATE INDEX "Decision_threadId_idx" ON "Decision"("threadId");

-- CreateIndex
CREATE INDEX "Decision_kind_key_idx" ON "Decision"("kind", "key");

-- CreateIndex
CREATE INDEX "Decision_anchorMessageId_idx" ON "Decision"("anchorMessageId");

-- CreateIndex
CREATE INDEX "HistoryEntry_threadId_idx" ON "HistoryEntry"("threadId");

-- CreateIndex
CREATE INDEX "HistoryEntry_batchId_idx" ON "HistoryEntry"("batchId");

-- CreateIndex
CREATE INDEX "HistoryEntry_anchorMessageId_idx" ON "HistoryEntry"("anchorMessageId");

-- CreateIndex
CREATE UNIQUE INDEX "SavedSearch_owner_name_key" ON "SavedSearch"("owner", "name");

-- CreateIndex
CREATE INDEX "Edge_key_idx" ON "Edge"("key");

-- CreateIndex
CREATE UNIQUE INDEX "Term_kind_name_value_key" ON "Term"("kind", "name", "value");

-- CreateIndex
CREATE INDEX "Finding_messageId_idx" ON "Finding"("messageId");

-- CreateIndex
CREATE INDEX "ThreadComponent_tag_confirmed_threadId_idx" ON "ThreadComponent"("tag", "confirmed", "threadId");

-- CreateIndex
CREATE UNIQUE INDEX "Follow_url_key" ON "Follow"("url");

-- CreateIndex
CREATE INDEX "Job_state_idx" ON "Job"("state");
