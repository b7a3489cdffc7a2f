package org.uetmodel.emu.cli;

import java.util.ArrayList;
import java.util.List;
import org.uetmodel.emu.inspect.Resources;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "res",
        description = "List what is on a configured NIC, in the manner of rdma res show.",
        footer = {"  uet res -c nic.yaml", "  uet res -c nic.yaml endpoint region --json"})
final class ResCommand extends Subcommand {
    @Mixin
    StateOptions state;

    @Parameters(
            arity = "0..*",
            paramLabel = "KIND",
            description = "fep, key, job, process, jkey, queue, endpoint, region, handle or cgroup. Default: all.")
    List<String> kinds = new ArrayList<>();

    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Override
    int run(Terminal terminal) {
        new Resources(List.of(state.load(terminal))).write(terminal.out(), kinds, json);
        return Main.DONE;
    }
}
