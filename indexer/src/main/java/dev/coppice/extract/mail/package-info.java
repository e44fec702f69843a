/** Mail. A message is a document whose members are its attachments, and a mailbox's members are its messages. */
@NullMarked
package dev.coppice.extract.mail;

import org.jspecify.annotations.NullMarked;
