"""What compiled games share: the compiler, records, luck, the referee and the recorder."""
