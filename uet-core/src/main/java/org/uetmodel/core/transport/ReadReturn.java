package org.uetmodel.core.transport;

import org.uetmodel.core.tables.EndpointEntry;
import org.uetmodel.core.tables.RegionEntry;
import org.uetmodel.core.tables.Tables;

/**
 * A piece of a read that the target owes. Its bytes are fetched each time that it is sent, if the job may still have them.
 *
 * @param response with no data yet
 */
record ReadReturn(
        Tenant tenant, EndpointEntry endpoint, RegionEntry region, long regionOffset, int length, Response response)
        implements Outgoing {
    boolean isStillAllowed(Tables tables) {
        return (tenant.job == null || tenant.job.isLive())
                && tables.endpoints().find(endpoint.slot()) == endpoint
                && region.equals(endpoint.region(region.key()));
    }
}
