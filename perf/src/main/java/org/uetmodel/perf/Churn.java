package org.uetmodel.perf;

import org.jspecify.annotations.Nullable;
import org.uetmodel.core.tables.Labels;
import org.uetmodel.core.verbs.Endpoint;
import org.uetmodel.core.verbs.EndpointSpec;
import org.uetmodel.core.verbs.ProtectionDomain;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.config.HostProcess;

/** Adds and removes an endpoint in turn, at a PIDonFEP that the traffic uses. */
final class Churn {
    private final ProtectionDomain domain;
    private final EndpointSpec spec;
    private @Nullable Endpoint endpoint;

    Churn(Host host) {
        HostProcess process = host.processes().values().iterator().next();
        domain = process.domain();
        spec = EndpointSpec.relative(
                process.jkeys().values().iterator().next(),
                Labels.of(1, 100),
                process.queues().values().iterator().next());
    }

    void step() {
        if (endpoint == null) {
            endpoint = domain.createEndpoint(spec);
        } else {
            endpoint.close();
            endpoint = null;
        }
    }
}
