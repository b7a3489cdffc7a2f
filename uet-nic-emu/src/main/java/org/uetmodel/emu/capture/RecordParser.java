package org.uetmodel.emu.capture;

/** Finds the frames in the records of one capture format. */
interface RecordParser {
    /** A record that cannot be right. */
    final class DamageException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        /** Of the record, in the chunk. */
        final int offset;

        DamageException(int offset, String cause) {
            super(cause);
            this.offset = offset;
        }
    }

    /**
     * Adds the frames of the whole records from {@code offset} until the batch is full. Returns where the next record
     * starts, which is past {@code end} if the last one is to be skipped.
     */
    long parse(Chunk chunk, int offset, int end);

    static int checkFrameLength(int recordOffset, int length) {
        if (length < 0 || length > Chunk.MAX_FRAME_LENGTH) {
            throw new DamageException(
                    recordOffset,
                    "a record claims " + Integer.toUnsignedString(length) + " bytes, and the limit is "
                            + Chunk.MAX_FRAME_LENGTH);
        }
        return length;
    }
}
