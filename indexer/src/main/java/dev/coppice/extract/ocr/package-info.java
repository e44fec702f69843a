/** Recognises the text in scans with Tesseract, the one program that a reader may start. It runs in the worker. */
@NullMarked
package dev.coppice.extract.ocr;

import org.jspecify.annotations.NullMarked;
