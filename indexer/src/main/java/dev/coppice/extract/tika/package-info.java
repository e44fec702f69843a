/** The formats that Apache Tika reads, in the worker. Each parser is made by name, so none that starts a program is ever reached. */
@NullMarked
package dev.coppice.extract.tika;

import org.jspecify.annotations.NullMarked;
