package org.uetmodel.emu.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** One command of {@code uet}. */
@Command(sortOptions = false, abbreviateSynopsis = true, footerHeading = "%nExamples:%n")
abstract class Subcommand {
    static final String CONFIG = "The NIC's configuration.";
    static final String CONFIG_OR_DIRECTORY = "The NIC's configuration, or a directory with one for each NIC.";

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = Integer.MAX_VALUE,
            description = "Show this help.")
    boolean help;

    /** Returns the exit status. */
    abstract int run(Terminal terminal);
}
