// An invented MPI, laid out as Open MPI is. None of its words are Open MPI's.
import { GitHistory } from "@/lib/services/upstream/testing/git-history";

export const REPO = "open-mpi/ompi";
export const SEND = "opal/mca/btl/tcp/btl_tcp_send.c";
export const HELP = "opal/mca/btl/tcp/help-btl-tcp.txt";

const SEND_CODE = `int mca_btl_tcp_push(int peer)
{
    if (peer < 0) {
        opal_output(0, "push to peer %d failed because the ring "
                       "has wrapped around (%s)", peer, why);
        opal_show_help("help-btl-tcp.txt", "odd port", true, port, host);
    }
    opal_output(0, "Pushed %ld, awaited %lu, errno = %d", a, b, errno);
    opal_output_verbose(10, out, "pushing another fragment to the peer now");
    return 0;
}

static int tcp_register(void)
{
    ring_depth = 64;
    index = mca_base_component_var_register(&component, "ring_depth", "Fragments that may wait for one peer",
                                            TYPE_INT, NULL, 0, 0, LEVEL, SCOPE, &ring_depth);
    mca_base_var_register_synonym(index, "opal", "btl", "tcp", "depth", MCA_BASE_VAR_SYN_FLAG_DEPRECATED);
}`;

const HELP_TEXT = `# A comment
[odd port]
An invalid value was given for the port on which the listener waits
for its peers.

  Port: %d
  Host: %s

Please use an even port by setting btl_tcp_listen_port.`;

const MANUAL = `Ports
=====

Choose one with btl_tcp_listen_port.`;

export const rule = (text) => `${"-".repeat(74)}\n${text}\n${"-".repeat(74)}`;
export const ODD_PORT = rule(
  HELP_TEXT.replace(/^[^]*?\]\n/, "")
    .replace("%d", "4001")
    .replace("%s", "node7"),
);
export const WRAPPED = "[node7:4411] push to peer 3 failed because the ring has wrapped around (Broken pipe)";

/** 3.1.2 and 3.1.3 have btl/old. 4.0.0 drops it, and has two more lines at the top of `SEND`. */
export function inventedMpi(dir) {
  const git = new GitHistory(dir);
  git.commit("Add the transports", {
    [SEND]: SEND_CODE,
    [HELP]: HELP_TEXT,
    "docs/ports.rst": MANUAL,
    "opal/mca/btl/base/frame.c": "int btl_base_open(void)\n{\n}",
    "opal/mca/btl/old/btl_old.c": `int mca_btl_old_open(void)
{
}

int old_register(void)
{
    mca_base_component_var_register(&component, "retries", "How often a send is tried", &retries);
}`,
  });
  git.git("branch", "v3.1.x");
  git.release("v3.1.2", "v3.1.x");
  git.release("v3.1.3", "v3.1.x");
  git.on("main").git("rm", "--quiet", "-r", "opal/mca/btl/old", SEND);
  git.commit("Drop the old transport", { [SEND]: `/* Moved\n   down */\n${SEND_CODE}` });
  git.git("branch", "v4.0.x");
  git.release("v4.0.0", "v4.0.x");
  return git.on("main");
}
