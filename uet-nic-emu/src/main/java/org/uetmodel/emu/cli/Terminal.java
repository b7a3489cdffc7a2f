package org.uetmodel.emu.cli;

import java.io.PrintStream;
import org.uetmodel.emu.io.Output;

/** What a command has of its user: results go to {@code out}, and progress and errors to {@code errors}. */
record Terminal(Output out, PrintStream errors, Interruption interruption) {}
