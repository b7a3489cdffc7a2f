package org.uetmodel.emu.cli;

import java.io.PrintStream;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.uetmodel.emu.io.Json;
import org.uetmodel.emu.io.Output;

/** What a command has of its user: results go to {@code out}, and progress and errors to {@code errors}. */
record Terminal(Output out, PrintStream errors, Interruption interruption) {
    void print(boolean asJson, Supplier<Object> json, Consumer<Output> text) {
        if (asJson) {
            Json.write(out, json.get());
        } else {
            text.accept(out);
        }
    }
}
