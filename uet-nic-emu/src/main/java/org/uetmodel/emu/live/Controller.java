package org.uetmodel.emu.live;

import static org.uetmodel.core.Errno.EINVAL;

import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.ControlException;
import org.uetmodel.emu.inspect.Resources;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.io.Text;
import org.uetmodel.emu.journal.Journal;
import org.uetmodel.emu.pipeline.Stage;

/** Carries out the requests of the control socket, on the NIC's thread. */
public final class Controller {
    private final Stage stage;
    private final @Nullable Journal journal;
    private final BiConsumer<PingSpec, ControlSocket.Request> onPing;

    public Controller(Stage stage, @Nullable Journal journal, BiConsumer<PingSpec, ControlSocket.Request> onPing) {
        this.stage = stage;
        this.journal = journal;
        this.onPing = onPing;
    }

    public void handle(ControlSocket.Request request) {
        try {
            switch (request.verb) {
                case "apply" -> apply(request);
                case "list", "list-json" -> {
                    request.print(Output.collect(out -> new Resources(List.of(stage.host()))
                            .write(out, request.text.lines().toList(), request.verb.equals("list-json"))));
                    request.finish(0, "");
                }
                case "ping" -> onPing.accept(PingSpec.decode(request.text), request);
                default ->
                    throw EINVAL.because(
                            "not a request: " + request.verb.substring(0, Math.min(request.verb.length(), 40)));
            }
        } catch (BadInputException | ControlException e) {
            request.finish(2, String.valueOf(e.getMessage()));
        }
    }

    private void apply(ControlSocket.Request request) {

        if (journal != null && journal.recordsEvents() && Text.mayHoldKey(request.text)) {
            throw EINVAL.because("the journal records events, so give keys as {file: NAME}");
        }
        stage.host().apply(request.text);
        stage.tablesChanged();
        if (journal != null) {
            journal.recordEvent(request.text);
        }
        request.finish(0, "");
    }
}
