import { expect, test } from "vitest";
import { analyseBody } from "@/lib/analysis/extract/testing/analyse-body";
import { answerPassage } from "./answer-passage";

const passageOf = (body) => answerPassage(body, analyseBody(body, { list: "users" }).segments)?.text ?? null;

test("an answer is quoted with its reason and its command, and without its greeting, questions and signature", () => {
  const body = `Hi Ada,

On 4 March 2019, Ada Quill wrote:
> It stops after a minute.

The second adapter of your nodes leads nowhere, and the library tries that one
first. You can leave it out like this:

    --mca btl_tcp_if_exclude lo,eth1

Which version of the driver do you have?

Cheers,
Bo

https://bo.example.org/ring/`;
  expect(passageOf(body)).toBe(
    "The second adapter of your nodes leads nowhere, and the library tries that one\nfirst. You can leave it out like this:\n\n    --mca btl_tcp_if_exclude lo,eth1",
  );
});

test.each([
  "You should really explain your system and your aims much better than this.",
  "Could you send the output of ompi_info and your config.log?",
  "I will look at ring_push() next week, and get back to you.",
  "Mine is in /usr/bin/orted, so do you have that file on each of your nodes?",
  "The second one is the longer of the two rings in your case.\n\n> And then?\n\nI know that it is a bit unwieldy, but I believe that this is the best way to do it for the time being.",
  "Thanks for the report. See also this post:",
])("nothing is quoted of: %s", (body) => {
  expect(passageOf(body)).toBeNull();
});

test("a passage does not end in the middle of what it announces", () => {
  const script = Array.from({ length: 60 }, (_, at) => `    export RING_STEP_${at}=1`).join("\n");
  const advice = "You need to set RING_DEPTH on every node, and not only on the first.";
  expect(passageOf(`${advice} My script is this:\n\n${script}`)).toBe(advice);
});

test("a passage stays between two quotes, and notifies nobody", () => {
  const body = `> Is it the adapter?

No, I do not think that the adapter has anything to do with it.

> What then?

@ada You need to raise RING_DEPTH, as @cy found last year.`;
  expect(passageOf(body)).toBe("You need to raise RING_DEPTH, as cy found last year.");
});

test("one sentence is enough if it gives the reason in full", () => {
  const reason =
    "It means that your nodes have the drivers of an adapter but not the adapter itself, so that the library falls back on another network.";
  expect(passageOf(`${reason}\n\nSent from my phone.`)).toBe(reason);
});

test.each([
  "You need to link with -Wl,-rpath,@loader_path and openmpi @4.1.5, so that @rpath/libmpi is found.",
  "You can run it like this on each of the nodes of your second cluster:\nmpirun --mca btl tcp,self -np 4 --hostfile all_the_nodes ./a.out\nexport OMPI_MCA_pml=ob1",
  "You could use --mca btl_tcp_links 9 for that. Actually no, that does not work.",
])("nothing is changed or taken out of its context in: %s", (body) => {
  expect(passageOf(body)).toBe(body);
});

test("a passage ends where its writer changes the subject", () => {
  const advice = "You need to set RING_DEPTH on every node, and not only on the first.";
  expect(passageOf(`${advice}\n\nBTW, you should load /opt/site/modules/ring before you log out.`)).toBe(
    advice,
  );
});
