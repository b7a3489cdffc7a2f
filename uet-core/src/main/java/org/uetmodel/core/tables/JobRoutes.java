package org.uetmodel.core.tables;

/** What one JobID means on one FEP: one job's table whatever the source, or a choice of tables by source. */
sealed interface JobRoutes permits LabelTable, SourceRoutes {}
