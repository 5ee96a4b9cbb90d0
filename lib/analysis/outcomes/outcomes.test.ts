// All threads here are invented.
import { expect, test } from "vitest";
import { analyse } from "@/lib/analysis/extract/analyse";
import { analyseBody } from "@/lib/analysis/extract/testing/analyse-body";
import { inferOutcome, typedCures } from "./infer-outcome";
import { readPosts } from "./read-posts";
import { markReporter } from "./reporter";

const REPORT = "Ada: My job hangs in MPI_Init on two nodes. Any ideas?";
const ADVICE = "Bo: Try --mca btl ^openib, because that driver is known to hang.";

/** Each post is "Author: body". A message's id is its place. */
function read(posts, subject = "A hang", list = "users") {
  const { messages, reporter } = markReporter(
    posts.map((post, id) => {
      const [, authorName, body] = /^(\w*): (.*)/s.exec(post);
      const input = { subject, list, body, attachments: [] };
      const analysis = analyse(input);
      const isReply = id > 0 || subject.startsWith("Re:");
      const posts = readPosts(input, analysis.segments);
      return {
        id,
        authorName: authorName || null,
        authorAddress: null,
        isReply,
        analysis: { ...analysis, posts },
      };
    }),
  );
  const { outcome, ...rest } = inferOutcome(messages, []);
  return { reporter, ...outcome, ...rest };
}

test("a confirmation gives the advice, its setting and the sentence", () => {
  expect(read([REPORT, ADVICE, "Ada: Hi Bo,\n\nThat did the trick. Thanks!"])).toEqual({
    reporter: "Ada",
    kind: "solved",
    answer: 1,
    quote: "That did the trick.",
    advice: "Try --mca btl ^openib, because that driver is known to hang.",
    setting: "--mca btl ^openib",
    answered: true,
    reporterWaits: false,
  });
});

test.each([
  ["solved", "Thanks, it works."],
  ["solved", "Works perfectly!\n\nAda"],
  ["solved", "Yes, all is well."],
  ["solved", "With that I was able to run it. Thanks."],
  ["answered", "I was able to reproduce it with older versions. Thanks."],
  ["open", "It works on one node, but not on two."],
  ["solved", "The first flag didn't help. The second one fixed it."],
  ["solved", "It is working now. I have another problem: the build still fails."],
  ["solved", "With that I can no longer reproduce it."],
  ["open", "That fixed the warning. It still hangs."],
  ["open", "Thanks, but that doesn?t work."],
  ["solved", "IT’S WORKING NOW"],
  ["solved", "I cannot say why - it worked."],
  ["solved", "Thanks, with the new flag it finishes."],
  ["open", "That doesnt help."],
  ["open", "This did not solve the problem."],
  ["open", "> That fixed it for me.\n\nNo luck."],
  ["open", "| That fixed it for me.\n\nSame error."],
  ["answered", "Thanks, I hope that fixes it."],
  ["answered", "Is the problem fixed in the next release?"],
  ["answered", "Thanks, I will try."],
])("the thread is %s after the reporter writes %j", (kind, reply) => {
  expect(read([REPORT, ADVICE, `Ada: ${reply}`]).kind).toBe(kind);
});

test.each([
  ["unanswered", [REPORT, "Ada: Here is more output."]],
  ["open", [REPORT, "Bo: Which version do you run?"]],
  ["open", [REPORT, "Cy: I have the same problem. Does anyone know why?"]],
  ["answered", [REPORT, ADVICE, "Cy: That fixed it for me."]],
  ["answered", [REPORT, ADVICE, "Ada: No luck.", "Bo: Then you should raise the locked memory limit."]],
  ["open", [REPORT, ADVICE, "Ada: It works now.", "Ada: I spoke too soon."]],
])("it is %s: %j", (kind, posts) => {
  expect(read(posts).kind).toBe(kind);
});

test("the answer is the reporter's own cure, or the advice of whom they thank", () => {
  const found = "Ada: I figured it out: the firewall blocked the ports. It works now.";
  expect(read([REPORT, ADVICE, "Ada: No luck.", found])).toMatchObject({ answer: 3, setting: null });
  const other = "Cyril: You should open the firewall's ports, because the ranks connect to each other.";
  expect(read([REPORT, ADVICE, other, "Ada: Thanks Cyril, that worked."]).answer).toBe(2);
});

test.each([
  ["I had to install the driver's headers.", "I had to install the driver's headers. That fixed it. Thanks!"],
  [
    "Our second node had an older copy of the library.",
    "We figured it out. Our second node had an older copy of the library.",
  ],
])("the reporter's own cure is %j, and confirms nobody's setting", (advice, reply) => {
  expect(read([REPORT, "Bo: Could you try --mca pml cm?", `Ada: ${reply}`]).setting).toBeNull();
  expect(read([REPORT, `Ada: ${reply}`])).toMatchObject({ kind: "solved", advice });
});

test("somebody else's cure outweighs a guess", () => {
  const cure = "Cy: We fixed this last week in the launcher.";
  expect(read([REPORT, ADVICE, cure]).answer).toBe(2);
});

test("news is no report, unless it shows a failure", () => {
  const news = "Ada: We are pleased to announce version 2. It mends a crash.";
  expect(read([news], "Example MPI 2 released").kind).toBe("not-a-report");
  const failure = "Ada: I get this error. Any ideas?\n\n[n1:42] *** An error occurred in MPI_Init";
  expect(read([failure], "No slots available").kind).toBe("unanswered");
});

test("the reporter waits after a question, and not after thanks", () => {
  const waits = (...replies) => read([REPORT, ...replies]).reporterWaits;
  const after = ["Ada: Thanks, I will try.", "Ada: Thanks. Where do I put that?"];
  expect([waits(), waits(ADVICE), ...after.map((reply) => waits(ADVICE, reply))]).toEqual([
    true,
    false,
    false,
    true,
  ]);
});

test("a short remark after an answer asks for nothing, unless it reports trouble", () => {
  const waits = (reply) => read([REPORT, ADVICE, `Ada: ${reply}`]).reporterWaits;
  expect(["That runs.", "Now it crashes."].map(waits)).toEqual([false, true]);
});

test("a thread that begins with a reply has the quoted person as its reporter", () => {
  const reply = "Bo: Ada Quill wrote:\n> It hangs.\n\nYou should raise the locked memory limit.";
  expect(read([reply], "Re: A hang")).toMatchObject({ reporter: "Ada Quill", kind: "answered", answer: 0 });
  expect(read([reply, "Ada: That worked."], "Re: A hang")).toMatchObject({ reporter: "Ada", kind: "solved" });
  const ownProblem = "Cy: Ada Quill wrote:\n> It hangs.\n\nI am seeing a crash instead. Any ideas?";
  expect(read([ownProblem], "Re: A hang").reporter).toBe("Cy");
});

test("a discussion saved as one text is told apart by its greetings, in any order", () => {
  const page = [
    ": My job hangs.",
    "Hi Ada,\nCan you send the log?",
    "Hi Bo,\nthe issue is solved with the new library.",
    "Hi Ada,\nPlease install the new library.",
    "Hello Bo,\nit still hangs.",
  ];
  expect(read([page.join("\n\n")], "A hang", null)).toMatchObject({ kind: "solved", answered: true });
});

test.each(["Hi Ada,\n", "Hello Ada, ", "Hi, Ada\n", "Ada,\n", "Dear Ada and Cy Reed,\n\n", "Hi Ada,\r\n"])(
  "the greeting %j is no part of the advice",
  (greeting) => {
    const advice = "The limit on locked memory is too low.";
    expect(read([REPORT, `Bo: ${greeting}${advice}`])).toMatchObject({ advice, quote: advice });
  },
);

test("a sentence that starts like a greeting stays whole", () => {
  const advice = "Hello World, as you built it, needs the other wrapper.";
  expect(read([REPORT, `Bo: ${advice}`]).advice).toBe(advice);
});

test.each(["\n", "\n\n"])("a legal notice is no advice", (gap) => {
  const advice = "The limit on locked memory is too low";
  const notice = "This e-mail is confidential. If you are not the intended\nrecipient, you should delete it.";
  expect(read([REPORT, `Bo: ${advice}${gap}${notice}`]).advice).toBe(advice);
});

test("after advice has failed, a short remark is no new answer", () => {
  const failed = [REPORT, ADVICE, "Ada: We tried it and it still does not work."];
  expect(read([...failed, "Bo: I have filed an issue to track it."]).kind).toBe("open");
  expect(read([...failed, "Bo: Then try --mca pml ob1."]).kind).toBe("answered");
});

test("settings that were proposed together are one cure", () => {
  const advice = "Bo: Try --mca pml ob1 --mca btl ^openib";
  expect(read([REPORT, advice, "Ada: Thanks, that fixed it."]).setting).toBe(
    "--mca pml ob1 --mca btl ^openib",
  );
});

test("settings that each help alone are not joined", () => {
  const cures = (words) =>
    typedCures(
      analyseBody(`Open MPI hangs here. It works with ${words}.`).findings.filter(
        ({ stance }) => stance === "cures",
      ),
    );
  expect(cures("--mca pml ob1 --mca btl tcp,self")).toEqual(["--mca pml ob1 --mca btl tcp,self"]);
  expect(cures("--mca pml ob1 or with --mca mtl ^ofi")).toEqual(["--mca pml ob1", "--mca mtl ^ofi"]);
});
