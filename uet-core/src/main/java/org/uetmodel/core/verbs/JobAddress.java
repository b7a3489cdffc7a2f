package org.uetmodel.core.verbs;

import org.uetmodel.core.path.Peer;

/** An entry of a job's address table: where a rank is. */
public record JobAddress(Peer peer, Qpn qpn) {}
