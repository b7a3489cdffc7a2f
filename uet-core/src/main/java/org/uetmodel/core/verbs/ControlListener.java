package org.uetmodel.core.verbs;

import org.jspecify.annotations.Nullable;
import org.uetmodel.core.ControlException;

/** Hears of each control call before it returns, on the caller's thread and under the device's lock. */
@FunctionalInterface
public interface ControlListener {
    /** @param refusal null if the call succeeded */
    void called(String caller, String call, String subject, @Nullable ControlException refusal);
}
