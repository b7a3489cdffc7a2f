package org.uetmodel.emu.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.io.Text;

/** Writes a CSV row for each frame. */
public final class VerdictWriter extends PerOutcome<byte[]> {
    public static final String HEADER = "frame,verdict,reason,rc,job,queue";

    private final Output out;
    private final Filter filter;
    private final boolean withDevice;

    public VerdictWriter(Output out, Filter filter, boolean withDevice) {
        this.out = out;
        this.filter = filter;
        this.withDevice = withDevice;
        out.line(HEADER + (withDevice ? ",device" : ""));
    }

    @Override
    protected byte[] prepare(Outcome outcome) {
        String rest = "," + outcome.csv() + (withDevice ? "," + Text.csv(outcome.device()) : "") + "\n";
        return (filter.matches(outcome) ? rest : "").getBytes(UTF_8);
    }

    @Override
    protected void accept(byte[] rest, FrameBatch batch, int frame) {
        if (rest.length > 0) {
            out.decimal(batch.frameNumber(frame));
            out.write(rest);
        }
    }
}
