<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-flopsmith-result+json">
    <comment>Flopsmith result</comment>
    <sub-class-of type="application/json"/>
    <icon name="flopsmith"/>
    <!-- A second claim on the name makes desktops look inside. By its low weight, it never wins alone. -->
    <glob pattern="*.json" weight="10"/>
    <magic priority="80">
      <match type="string" offset="0:64" value='"format"'>
        <match type="string" offset="0:80" value='"flopsmith-result"'/>
      </match>
    </magic>
  </mime-type>
</mime-info>
