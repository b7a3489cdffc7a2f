package org.uetmodel.emu.replay;

import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.steering.Verdict;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.io.Text;
import org.uetmodel.wire.ReturnCode;

/** A frame's decision in the words that outputs use. Absent parts are empty. */
public record Outcome(String device, Reason reason, String job, String queue) {
    public static Outcome of(Host host, Decisions decisions, int frame) {
        Tables tables = host.device().tables();
        int jobSlot = decisions.jobSlot(frame);
        return new Outcome(
                decisions.reason(frame) == Reason.NOT_UET || decisions.reason(frame) == Reason.NO_FEP
                        ? ""
                        : host.name(),
                decisions.reason(frame),
                jobSlot == Tables.NO_JOB ? "" : tables.jobs().get(jobSlot).name(),
                decisions.isDelivered(frame)
                        ? tables.queues().get(decisions.queueSlot(frame)).name()
                        : "");
    }

    public String returnCode() {
        ReturnCode code = reason.returnCode();
        return code == null ? "" : code.name();
    }

    /** The cells under {@link VerdictWriter#HEADER} that follow the frame number. */
    public String csv() {
        return String.join(",", reason.verdict().label(), reason.label(), returnCode(), Text.csv(job), Text.csv(queue));
    }

    @Override
    public String toString() {
        return reason.verdict().label() + " " + reason.label()
                + (reason.verdict() == Verdict.REFUSE ? " rc=" + returnCode() : "")
                + (job.isEmpty() ? "" : " job=" + job) + (queue.isEmpty() ? "" : " queue=" + queue);
    }
}
