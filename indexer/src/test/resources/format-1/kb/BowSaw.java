class BowSaw {
  void cutLog() {}
}
