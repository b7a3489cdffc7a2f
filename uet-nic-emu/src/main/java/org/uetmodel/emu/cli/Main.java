package org.uetmodel.emu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.util.List;
import org.uetmodel.core.ControlException;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.io.Text;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Runs a subcommand, and turns each kind of failure into one line and an exit status. */
@Command(
        name = "uet",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        synopsisSubcommandLabel = "COMMAND",
        description = "Where does this Ultra Ethernet packet go, and why?",
        footer = "%nExit status: 0 done, 1 a finding that you asked to fail on, 2 bad input or usage.")
public final class Main {
    static final int DONE = 0;
    static final int FINDING = 1;
    static final int BAD_INPUT = 2;

    private static final List<String> COMMANDS = List.of(
            "replay",
            "decode",
            "flows",
            "infer",
            "explain",
            "check",
            "audit",
            "res",
            "gen",
            "stat",
            "journal",
            "serve",
            "ping",
            "ctl",
            "completion");

    private Main() {}

    public static void main(String[] arguments) {
        // Otherwise picocli opens every jar in search of Groovy.
        System.setProperty("picocli.disable.closures", "true");
        System.exit(run(
                List.of(arguments),
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8)));
    }

    /** Returns the exit status. */
    public static int run(List<String> arguments, OutputStream standardOutput, PrintStream errors) {
        Output out = new Output("standard output", standardOutput);
        try (Interruption interruption = new Interruption()) {
            try {
                return execute(arguments, new Terminal(out, errors, interruption));
            } finally {
                out.flush();
            }
        } catch (Output.ClosedPipeException e) {
            return DONE;
        } catch (BadInputException | ControlException | InvalidPathException e) {
            errors.println("uet: " + Text.errorLine(String.valueOf(e.getMessage())));
        } catch (CommandLine.ParameterException e) {
            errors.println("uet: " + Text.errorLine(String.valueOf(e.getMessage())) + "; see '"
                    + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'");
        } catch (OutOfMemoryError e) {
            errors.println(
                    "uet: ENOMEM: the Java heap is too small for this input; raise it with UET_JAVA_OPTS=-Xmx...");
        }
        return BAD_INPUT;
    }

    /** With only the named subcommand, if it is one, since reading the options of all takes a tenth of a second. */
    static CommandLine commandLine(String subcommand) {
        CommandLine line = new CommandLine(new Main());
        for (String name : COMMANDS.contains(subcommand) ? List.of(subcommand) : COMMANDS) {
            line.addSubcommand(create(name));
        }
        return line.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100);
    }

    private static Subcommand create(String name) {
        return switch (name) {
            case "replay" -> new ReplayCommand();
            case "decode" -> new DecodeCommand();
            case "flows" -> new FlowsCommand();
            case "infer" -> new InferCommand();
            case "explain" -> new ExplainCommand();
            case "check" -> new CheckCommand();
            case "audit" -> new AuditCommand();
            case "res" -> new ResCommand();
            case "gen" -> new GenCommand();
            case "stat" -> new StatCommand();
            case "journal" -> new JournalCommand();
            case "serve" -> new ServeCommand();
            case "ping" -> new PingCommand();
            case "ctl" -> new CtlCommand();
            case "completion" -> new CompletionCommand();

            default -> throw new IllegalArgumentException(name);
        };
    }

    private static int execute(List<String> arguments, Terminal terminal) {
        CommandLine line = commandLine(arguments.isEmpty() ? "" : arguments.get(0));
        CommandLine.ParseResult parsed = line.parseArgs(arguments.toArray(new String[0]));
        CommandLine chosen =
                parsed.hasSubcommand() ? parsed.subcommand().commandSpec().commandLine() : line;
        if (chosen.isUsageHelpRequested()) {
            terminal.out().text(chosen.getUsageMessage(CommandLine.Help.Ansi.OFF));
        } else if (line.isVersionHelpRequested()) {
            terminal.out().line(new Version().getVersion()[0]);
        } else if (chosen.getCommand() instanceof Subcommand subcommand) {
            return subcommand.run(terminal);
        } else {
            throw new CommandLine.ParameterException(line, "name a command: " + String.join(", ", COMMANDS));
        }
        return DONE;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "uet " + requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }
}
