package org.uetmodel.emu.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.uetmodel.emu.io.Outputs;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "completion",
        description = "Print the completion script for bash and zsh, or write the manual pages.",
        footer = {"  source <(uet completion)", "  uet completion --install ~/.local/share"})
final class CompletionCommand extends Subcommand {
    @Option(
            names = "--install",
            paramLabel = "DIR",
            description = "Write the script and the manual pages under DIR/bash-completion and DIR/man.")
    @Nullable
    Path share;

    @Override
    int run(Terminal terminal) {
        CommandLine uet = Main.commandLine("");
        String script = AutoComplete.bash("uet", uet);
        if (share == null) {
            terminal.out().text(script);
            return Main.DONE;
        }
        try (Outputs outputs = new Outputs(terminal.out(), List.of())) {
            outputs.open(outputs.directory(share.resolve("bash-completion/completions"))
                            .resolve("uet"))
                    .text(script);
            Path pages = outputs.directory(share.resolve("man/man1"));
            outputs.open(pages.resolve("uet.1")).text(manualPage("uet", uet));
            uet.getSubcommands()
                    .forEach((name, command) ->
                            outputs.open(pages.resolve("uet-" + name + ".1")).text(manualPage("uet-" + name, command)));
            outputs.finish();
        }
        return Main.DONE;
    }

    private static String manualPage(String name, CommandLine command) {
        CommandLine.Model.UsageMessageSpec usage = command.getCommandSpec().usageMessage();
        CommandLine.Help help = command.getHelp();
        StringBuilder page = new StringBuilder(
                ".TH " + name.toUpperCase(Locale.ROOT) + " 1\n.SH NAME\n" + roff(name + " - " + usage.description()[0])
                        + "\n.SH SYNOPSIS\n" + roff(help.synopsis(0).strip()) + "\n.SH OPTIONS\n");
        for (CommandLine.Model.ArgSpec argument : command.getCommandSpec().args()) {
            String names = argument instanceof CommandLine.Model.OptionSpec option
                    ? String.join(", ", option.names()) + " "
                    : "";
            page.append(".TP\n.B ")
                    .append(roff(names + (argument.arity().max() > 0 ? argument.paramLabel() : "")))
                    .append('\n')
                    .append(roff(String.join(" ", argument.description())))
                    .append('\n');
        }
        command.getSubcommands()
                .forEach((child, line) -> page.append(".TP\n.BR uet\\-")
                        .append(child)
                        .append(" (1)\n")
                        .append(roff(line.getCommandSpec().usageMessage().description()[0]))
                        .append('\n'));
        return page.append(command.getSubcommands().isEmpty() ? ".SH EXAMPLES" : ".SH EXIT STATUS")
                .append("\n.nf\n")
                .append(roff(help.footer().strip()))
                .append("\n.fi\n")
                .toString();
    }

    private static String roff(String text) {
        return text.replace("\\", "\\e").replace("-", "\\-").replaceAll("(?m)^ *([.']?)", "\\\\&$1");
    }
}
