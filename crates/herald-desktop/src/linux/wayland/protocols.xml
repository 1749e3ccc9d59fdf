<?xml version="1.0" encoding="UTF-8"?>
<!-- The messages of KDE's idle protocol and of hyprland-lock-notify-v1. Their order numbers them. -->
<protocol name="attention">
  <interface name="org_kde_kwin_idle" version="1">
    <request name="get_idle_timeout">
      <arg name="id" type="new_id" interface="org_kde_kwin_idle_timeout"/>
      <arg name="seat" type="object" interface="wl_seat"/>
      <arg name="timeout" type="uint"/>
    </request>
  </interface>
  <interface name="org_kde_kwin_idle_timeout" version="1">
    <request name="release" type="destructor"/>
    <event name="idle"/>
    <event name="resumed"/>
  </interface>
  <interface name="hyprland_lock_notifier_v1" version="1">
    <request name="destroy" type="destructor"/>
    <request name="get_lock_notification">
      <arg name="id" type="new_id" interface="hyprland_lock_notification_v1"/>
    </request>
  </interface>
  <interface name="hyprland_lock_notification_v1" version="1">
    <request name="destroy" type="destructor"/>
    <event name="locked"/>
    <event name="unlocked"/>
  </interface>
</protocol>
