package org.uetmodel.emu.cli;

import org.uetmodel.emu.io.Output;
import java.io.PrintStream;

/** What a command has of its user: results go to {@code out}, and progress and errors to {@code errors}. */
record Terminal(Output out, PrintStream errors, Interruption interruption) {}
